import { isEmpty, type Json, type JsonObject } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import type { ValuesReference } from '../../helm/values/reference.ts';
import type { Schema } from '../../schema/table.ts';
import { draftOf } from '../../yaml/edit/draft.ts';
import { KUBECTL_STYLE, Printer } from '../../yaml/edit/print.ts';
import { completeIn } from '../complete.ts';
import type { Completion } from '../completion.ts';
import type { CursorPlace } from '../place.ts';
import { valuesShape } from './shape.ts';

const LONGEST_DETAIL = 32;

function briefly(value: Json | undefined): string | undefined {
  if (value === undefined || (typeof value === 'object' && (value === null || !isEmpty(value))))
    return undefined;
  const text = new Printer(KUBECTL_STYLE).flowValue(draftOf(value));
  return text.length > LONGEST_DETAIL ? undefined : text;
}

/** What can be written at a place in a chart's values. A key shows its default. */
export function completeValuesOf(
  place: CursorPlace,
  reference: ValuesReference,
  schema: Schema,
): Completion[] {
  const names = (_values: JsonObject, path: Path) => {
    const value = reference.describe(path)?.default;
    const isOffered =
      typeof value === 'number' || (typeof value === 'string' && /^.+$/.test(value));
    return isOffered ? [{ value: String(value), description: 'default' }] : [];
  };
  return completeIn(place, valuesShape(reference, schema), { names }).map((one) => {
    const shown =
      one.type === 'field' && briefly(reference.describe([...place.path, one.label])?.default);
    return shown ? { ...one, detail: shown } : one;
  });
}
