import { isObject, type JsonObject, valueAt } from '../base/json.ts';
import { builtInSchema } from './built-in.ts';
import { decode } from './decode.ts';
import type { PodTemplateSpec } from './generated/types.ts';
import { podTemplatePath } from './pod-template.ts';

/** A typed copy of the pod in an object of any kind, known or not. What does not fit the type is left out. */
export function readTemplate(object: JsonObject): PodTemplateSpec | undefined {
  const path = podTemplatePath(object);
  const template = path && valueAt(object, path);
  const shape = builtInSchema.shape('PodTemplateSpec');
  if (!isObject(template) || shape.type !== 'struct') return undefined;
  return decode(template, shape).object as PodTemplateSpec;
}
