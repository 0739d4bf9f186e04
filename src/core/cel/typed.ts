import { bytesOfBase64 } from '../base/base64.ts';
import type { Json, JsonObject } from '../base/json.ts';
import { isInteger } from '../schema/openapi/numbers.ts';
import { childSchema, type Schema } from '../schema/openapi/schema.ts';
import { parseDuration, parseTimestamp } from '../base/go/time.ts';
import { hasType } from '../schema/openapi/value-types.ts';
import { Box, type Contents, Struct, UNREADABLE, unorderedLists, type Value } from './value.ts';

const UNTYPED: Schema = {};

function boxed<T extends keyof Contents>(type: T, content: Contents[T] | undefined): Value {
  return content === undefined ? UNREADABLE : new Box(type, content);
}

function typedString(text: string, { format }: Schema): Value {
  switch (format) {
    case 'duration':
      return boxed('duration', parseDuration(text));
    case 'date':
      return boxed('timestamp', parseTimestamp(`${text}T00:00:00Z`));
    case 'date-time':
      return boxed('timestamp', parseTimestamp(text));
    case 'byte':
      // The schema check wants standard base64 and this step the URL kind, so `+` and `/` fail here.
      if (text.length % 4 !== 0 || !/^[A-Za-z\d]*={0,2}$/.test(text)) return UNREADABLE;
      return bytesOfBase64(text);
    default:
      return text;
  }
}

/** Gives values the CEL types of their schemas, each block and list once. Matches UnstructuredToVal. */
export class Typer {
  private readonly known = new Map<object, Value>();

  valueOf(value: Json, schema = UNTYPED): Value {
    if (!hasType(value, schema)) return UNREADABLE;
    if (typeof value === 'string')
      return schema.type === 'string' ? typedString(value, schema) : value;
    if (typeof value === 'number' || typeof value === 'bigint')
      return schema.type !== 'number' && isInteger(value) ? BigInt(value) : Number(value);
    if (value === null || typeof value === 'boolean') return value;
    let typed = this.known.get(value);
    if (!typed) {
      typed = Array.isArray(value) ? this.list(value, schema) : this.block(value, schema);
      this.known.set(value, typed);
    }
    return typed;
  }

  private list(items: Json[], schema: Schema): Value {
    const list = items.map((item) => this.valueOf(item, schema.items));
    if ((schema['x-kubernetes-list-type'] ?? 'atomic') !== 'atomic')
      unorderedLists.set(list, schema);
    return list;
  }

  private block(object: JsonObject, schema: Schema): Value {
    const isStruct = schema.properties !== undefined;
    const block = isStruct ? Object.assign(new Struct(), { schema }) : new Map<Value, Value>();
    for (const key in object) {
      const value = object[key];
      // A null field counts as absent; a null in a map does not.
      if (value === undefined || (value === null && isStruct)) continue;
      block.set(key, this.valueOf(value, childSchema(schema, key)));
    }
    return block;
  }
}
