import { append } from '../base/collections.ts';
import { type JsonObject, own } from '../base/json.ts';
import { type Field, SCALAR_TYPES, type Shape, type StructShape } from './shape.ts';

/**
 * Kinds and types in a compact notation, so that a schema is small to load.
 *
 * A kind maps `apiVersion Kind` to its type's name, followed by `cluster` if it has no namespace.
 * A field is a type followed by flags: `[]Container required merge key=name`. A type is a scalar,
 * `string(A|B)` with its choices, another type's name, `[]T` for a list or `{}T` for a map.
 */
export interface SchemaTable {
  kinds: Readonly<Record<string, string>>;
  types: Readonly<Record<string, Readonly<Record<string, string>>>>;
}

export interface KindId {
  apiVersion: string;
  kind: string;
}

export interface KindSchema extends KindId {
  namespaced: boolean;
  shape: StructShape;
}

export interface Schema {
  kinds(): readonly KindId[];
  kind(apiVersion: string, kind: string): KindSchema | undefined;
  /** Takes the notation of a type, such as `PodSpec` or `[]Toleration`. */
  shape(notation: string): Shape;
  /** What a new object of a plugin's kind starts with, where its required fields would not do. */
  starter?(
    id: KindId,
    selected: JsonObject | undefined,
    existing: readonly JsonObject[],
  ): JsonObject | undefined;
  /** Help on a field of a plugin's type. `builtIn` has that on the fields of Kubernetes' own. */
  describe?(field: Field, builtIn: (type: string) => string | undefined): string | undefined;
}

/** Types are built when first used. Those missing from the table come from `base`. */
export function createSchema(table: SchemaTable, base?: Schema): Schema {
  const structs = new Map<string, StructShape>();
  let ids: KindId[] | undefined;
  const kinds = new Map<string, KindSchema[]>();

  function parseField(owner: string, name: string, notation: string): Field {
    const [type = '', ...flags] = notation.split(' ');
    return {
      name,
      owner,
      shape: shape(type),
      presence: flags.includes('always')
        ? 'always'
        : flags.includes('pointer')
          ? 'pointer'
          : 'plain',
      required: flags.includes('required'),
      merge: flags.includes('merge'),
      mergeKey: flags.find((flag) => flag.startsWith('key='))?.slice('key='.length),
      retainKeys: flags.includes('retainKeys'),
      replace: flags.includes('replace'),
    };
  }

  function struct(name: string): StructShape {
    const known = structs.get(name);
    if (known) return known;
    const [fields, alwaysPresent] = [new Map<string, Field>(), new Array<Field>()];
    const created: StructShape = { type: 'struct', name, fields, alwaysPresent };
    // Registered before it is filled, as a type may contain itself.
    structs.set(name, created);
    for (const [key, notation] of Object.entries(table.types[name] ?? {})) {
      const field = parseField(name, key, notation);
      fields.set(key, field);
      if (field.presence === 'always') alwaysPresent.push(field);
    }
    return created;
  }

  function shape(notation: string): Shape {
    if (notation.startsWith('[]')) return { type: 'list', item: shape(notation.slice(2)) };
    if (notation.startsWith('{}')) return { type: 'map', value: shape(notation.slice(2)) };
    if (notation.startsWith('string(')) {
      return { type: 'string', choices: notation.slice('string('.length, -1).split('|') };
    }
    const scalar = SCALAR_TYPES.find((type) => type === notation);
    if (scalar) return { type: scalar };
    if (own(table.types, notation)) return struct(notation);
    if (base) return base.shape(notation);
    throw new Error(`The schema has no type named ${notation}.`);
  }

  return {
    shape,
    kinds: () =>
      (ids ??= Object.keys(table.kinds).map((id) => {
        const [apiVersion = '', kind = ''] = id.split(' ');
        return { apiVersion, kind };
      })),
    kind(apiVersion, kind) {
      const known = kinds.get(kind)?.find((namesake) => namesake.apiVersion === apiVersion);
      if (known) return known;
      const [type, scope] = own(table.kinds, `${apiVersion} ${kind}`)?.split(' ') ?? [];
      if (!type) return undefined;
      const created = { apiVersion, kind, namespaced: !scope, shape: struct(type) };
      append(kinds, kind, created);
      return created;
    },
  };
}

export const groupOf = (apiVersion: string) =>
  apiVersion.slice(0, Math.max(apiVersion.indexOf('/'), 0));
