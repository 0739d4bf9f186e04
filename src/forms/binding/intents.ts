import type { Intent } from '../../core/base/intent.ts';
import { itemsAt, type Json, type JsonObject } from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import type { AnyField } from './field-ref.ts';

export const setting = ({ path }: AnyField, value: Json): Intent => ({ op: 'set', path, value });

/** The place after the last item of a list. */
export const endOf = ({ path }: Pick<AnyField, 'path'>, written: JsonObject): Path => [
  ...path,
  itemsAt(written, path).length,
];

export function appending(list: Pick<AnyField, 'path'>, written: JsonObject, value: Json): Intent {
  return { op: 'insert', path: endOf(list, written), value };
}

/** Parents that this leaves empty go too, up to the nearest list item or kept place. */
export const removing = ({ path, keep }: AnyField): Intent => ({ op: 'remove', path, keep });
