import type { Json, JsonObject } from '../../base/json.ts';
import { Undecided } from '../budget.ts';
import { isInteger } from '../numbers.ts';
import { childSchema, type Schema } from '../schema.ts';
import { parseDuration, parseTimestamp } from '../time.ts';
import { Box, Struct, unorderedLists, type Value } from './value.ts';

const UNTYPED: Schema = {};

function unreadable(): never {
  throw new Undecided('a value that it reads does not have its format');
}

function typedString(text: string, { format }: Schema): Value {
  switch (format) {
    case 'duration':
      return new Box('duration', parseDuration(text) ?? unreadable());
    case 'date':
      return new Box('timestamp', parseTimestamp(`${text}T00:00:00Z`) ?? unreadable());
    case 'date-time':
      return new Box('timestamp', parseTimestamp(text) ?? unreadable());
    case 'byte':
      if (text.length % 4 !== 0 || !/^[A-Za-z\d]*={0,2}$/.test(text)) unreadable();
      return Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
    default:
      return text;
  }
}

/** Gives values the CEL types of their schemas, each block and list once. Matches UnstructuredToVal. */
export class Typer {
  private readonly known = new Map<object, Value>();

  valueOf(value: Json, schema = UNTYPED): Value {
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
