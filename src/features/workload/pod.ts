import { type Json, type JsonObject, stringAt, valueAt } from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import { GENERATORS } from '../../core/generate/generators.ts';
import { useForm } from '../../forms/store.ts';

export const nameIn = (item: Json | undefined) => stringAt(item, ['name']);

export const writtenAt = (path: Path) => valueAt(useForm.getState().written, path);

export function generatorOf({ apiVersion, kind }: JsonObject) {
  return GENERATORS.find((one) => one.apiVersion === apiVersion && one.kind === kind);
}
