import { clone, isEmpty, isObject, type Json, type JsonObject, own, setOwn } from '../base/json.ts';
import type { Key } from '../base/path.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { decode, type Decoded, type DecodeFault } from '../schema/decode.ts';
import { childSchema, isResourceField, type Schema } from '../schema/openapi/schema.ts';
import { shapeOf } from './shape.ts';

/** Where the server has no schema, every field is unknown. */
const NO_FIELDS: Schema = {};

/** Defaults inside lists inside defaults multiply. A real object gets nowhere near this many values. */
const MAX_DEFAULTED_VALUES = 200_000;

/** Decoded objects whose defaults went past the limit, and so are not what the server would see. */
export const partlyDefaulted = new WeakSet<JsonObject>();

/** The server's pruning, dropping of nulls and defaulting, in one pass that makes a private copy. */
class Pruner {
  readonly faults: DecodeFault[] = [];
  /** How many more values defaults may add. */
  allowance: number;
  private readonly path: Key[] = [];
  private defaultsEntered = 0;

  /** Server-side apply drops no nulls, and does not look into an object that declares no fields. */
  private readonly isServerSide: boolean;
  readonly ignored: Key[][] = [];

  constructor(allowance: number, isServerSide = false) {
    this.allowance = allowance;
    this.isServerSide = isServerSide;
  }

  object(written: JsonObject, schema: Schema, keeps: boolean, isResource: boolean): JsonObject {
    const object: JsonObject = {};
    for (const key in written) {
      const value = written[key];
      if (value === undefined) continue;
      this.path.push(key);
      const kept =
        isResource && isResourceField(key)
          ? this.resourceField(key, value)
          : this.field(value, schema, key, keeps);
      if (kept !== undefined) setOwn(object, key, kept);
      this.path.pop();
    }
    for (const key in schema.properties) {
      const property = schema.properties[key];
      if (property?.default !== undefined && own(object, key) === undefined)
        setOwn(object, key, this.defaultOf(property));
    }
    return object;
  }

  value(written: Json, schema: Schema, inOpenList = false): Json {
    if (this.defaultsEntered > 0) this.allowance--;
    if (written === null) return schema.nullable ? null : this.defaultOf(schema);
    if (typeof written !== 'object') return written;
    const keeps = inOpenList || (schema['x-kubernetes-preserve-unknown-fields'] ?? false);
    const before = this.faults.length;
    const value = Array.isArray(written)
      ? this.list(written, schema, keeps)
      : this.object(written, schema, keeps, schema['x-kubernetes-embedded-resource'] ?? false);

    const type = Array.isArray(written) ? 'array' : 'object';
    if (this.faults.length > before && schema.type && schema.type !== type) {
      // The server calls each field inside unknown, but the mistake is the block itself.
      this.faults.length = before;
      const path = [...this.path];
      this.faults.push({ type: 'wrongType', path, value: written, expected: shapeOf(schema) });
    }
    return value;
  }

  /** A default gets the defaults of its own fields. Its faults are the definition's. */
  private defaultOf(schema: Schema): Json {
    if (schema.default == null || this.allowance <= 0) return null;
    const faults = this.faults.length;
    this.defaultsEntered++;
    const value = this.value(schema.default, schema);
    this.defaultsEntered--;
    this.faults.length = faults;
    return value;
  }

  private list(written: Json[], { items }: Schema, keeps: boolean): Json[] {
    if (!items && keeps) return clone(written);
    return written.map((item, index) => {
      this.path.push(index);
      const value = this.value(item, items ?? NO_FIELDS, keeps);
      this.path.pop();
      return value;
    });
  }

  private field(written: Json, parent: Schema, key: string, keeps: boolean): Json | undefined {
    const schema = childSchema(parent, key);
    if (schema)
      return (
        this.value(written, schema) ?? (schema.nullable || this.isServerSide ? null : undefined)
      );
    if (parent.additionalProperties !== undefined) return this.value(written, NO_FIELDS);
    if (keeps) return clone(written);
    if (this.isServerSide && isEmpty(parent.properties) && this.path.length > 1)
      this.ignored.push([...this.path]);
    else this.faults.push({ type: 'unknownField', path: [...this.path] });
    return undefined;
  }

  /** These are decoded into Go types, as in a built-in kind. */
  private resourceField(key: string, value: Json): Json | undefined {
    const expected = builtInSchema.shape(key === 'metadata' ? 'ObjectMeta' : 'string');
    if (expected.type === 'string' && typeof value === 'string') return value;
    if (expected.type === 'struct' && (value === null || isObject(value))) {
      const { object, faults } = decode(value ?? {}, expected);
      for (const fault of faults)
        this.faults.push({ ...fault, path: [...this.path, ...fault.path] });
      return object;
    }
    this.faults.push({ type: 'wrongType', path: [...this.path], value, expected });
    return undefined;
  }
}

export function decodeCustomResource(
  written: JsonObject,
  schema: Schema,
  isServerSide?: boolean,
): Decoded {
  const pruner = new Pruner(MAX_DEFAULTED_VALUES, isServerSide);
  const keeps = schema['x-kubernetes-preserve-unknown-fields'] ?? false;
  const object = pruner.object(written, schema, keeps, true);
  object.metadata ??= {};
  if (pruner.allowance <= 0) partlyDefaulted.add(object);
  const { faults, ignored: paths } = pruner;
  return {
    object,
    faults,
    ignored: paths.length > 0 ? { by: 'Server-side apply', paths } : undefined,
  };
}

export function hasUnknownFields(value: Json, schema: Schema): boolean {
  const pruner = new Pruner(0);
  pruner.value(value, schema);
  return pruner.faults.length > 0;
}
