import { isObject, type JsonObject, valueAt } from '../base/json.ts';
import { decodeAs } from './decode-as.ts';
import type { PodTemplateSpec } from './generated/types.ts';
import { podTemplatePath } from './pod-template.ts';

/**
 * The pod in an object of any kind, known or not, without what does not fit its type. `isDecoded`
 * says that the object is a stored one of a built-in kind, which needs no second decoding.
 */
export function readTemplate(object: JsonObject, isDecoded = false): PodTemplateSpec | undefined {
  const path = podTemplatePath(object);
  const template = path && valueAt(object, path);
  if (!isObject(template)) return undefined;
  return isDecoded ? (template as PodTemplateSpec) : decodeAs('PodTemplateSpec', template);
}
