import { own } from '../base/json.ts';
import { joinFields } from './site.ts';
import { childSchema, type Schema } from '../schema/openapi/schema.ts';

export interface FieldPath {
  keys: string[];
  /** The server's spelling. */
  field: string;
  schema: Schema;
}

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/gy;

/** Follows a rule's `fieldPath`, such as `.a['b.c']`, through a schema. Matches ValidFieldPath. */
export function followFieldPath(text: string, start: Schema): FieldPath | undefined {
  const found: FieldPath = { keys: [], field: '', schema: start };
  let read = 0;
  for (const [all, name, quoted = ''] of text.matchAll(STEP)) {
    const key = name ?? quoted.replace(/\\(.)/g, '$1');
    const schema = childSchema(found.schema, key);
    if (!schema) return undefined;
    const isField = own(found.schema.properties, key);
    found.field = isField ? joinFields(found.field, key) : `${found.field}[${key}]`;
    found.keys.push(key);
    found.schema = schema;
    read += all.length;
  }
  return read === text.length ? found : undefined;
}
