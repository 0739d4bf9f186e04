import { clone, isObject, type Json, type JsonObject, setOwn } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import type { Key, Path } from '../base/path.ts';
import { decodeScalar, ZERO_VALUES } from './scalars.ts';
import type { ListShape, MapShape, Shape, StructShape } from './shape.ts';

/** Something that strict decoding refuses. `explainFault` puts it into words. */
export type DecodeFault =
  | { type: 'unknownField'; path: Path }
  | { type: 'wrongType'; path: Path; value: Json; expected: Shape };

export interface Decoded {
  object: JsonObject;
  faults: DecodeFault[];
  /** Unknown fields that are not refused, but have no effect, and who passes over them. */
  ignored?: { by: string; paths: Path[] };
}

/** What Go leaves where nothing, or null, was sent. */
function zeroOf(shape: Shape): Json {
  if (shape.type === 'list') return [];
  if (shape.type === 'map') return {};
  return shape.type === 'struct' ? fillAlwaysPresent({}, shape) : ZERO_VALUES[shape.type];
}

function fillAlwaysPresent(object: JsonObject, shape: StructShape): JsonObject {
  for (const field of shape.alwaysPresent) object[field.name] ??= zeroOf(field.shape);
  return object;
}

/** Takes the faults that a kind's own decoder lets pass. */
type Excuse = (fault: DecodeFault) => boolean;

class Decoder {
  readonly faults: DecodeFault[] = [];
  private readonly path: Key[] = [];
  private readonly excuse: Excuse | undefined;

  constructor(excuse: Excuse | undefined) {
    this.excuse = excuse;
  }

  struct(written: JsonObject, shape: StructShape): JsonObject {
    const object: JsonObject = {};
    for (const key in written) {
      const field = shape.fields.get(key);
      if (field === undefined) {
        this.report({ type: 'unknownField', path: [...this.path, key] });
        continue;
      }
      const value = this.child(key, written[key], field.shape);
      if (value || (value !== undefined && field.presence !== 'plain')) object[key] = value;
    }
    return fillAlwaysPresent(object, shape);
  }

  private list(written: Json[], { item }: ListShape): Json[] {
    const list = written.slice();
    for (let index = 0; index < list.length; index++)
      list[index] = this.child(index, list[index], item) ?? zeroOf(item);
    return list;
  }

  private map(written: JsonObject, { value }: MapShape): JsonObject {
    const map: JsonObject = {};
    for (const key in written) {
      const entry = written[key] == null ? zeroOf(value) : this.child(key, written[key], value);
      if (entry !== undefined) setOwn(map, key, entry);
    }
    return map;
  }

  private child(key: Key, written: Json | undefined, shape: Shape): Json | undefined {
    if (shape.type === 'string' && typeof written === 'string') return written;
    if (written === undefined || written === null) return undefined;
    this.path.push(key);
    const value = this.value(written, shape);
    if (value === undefined)
      this.report({ type: 'wrongType', path: [...this.path], value: written, expected: shape });
    this.path.pop();
    return value;
  }

  private report(fault: DecodeFault): void {
    if (!this.excuse?.(fault) && this.faults.length < LIMITS.findings) this.faults.push(fault);
  }

  private value(written: Json, shape: Shape): Json | undefined {
    switch (shape.type) {
      case 'struct':
        return isObject(written) ? this.struct(written, shape) : undefined;
      case 'list':
        return Array.isArray(written) ? this.list(written, shape) : undefined;
      case 'map':
        return isObject(written) ? this.map(written, shape) : undefined;
      case 'any':
        return clone(written);
      default:
        return decodeScalar(written, shape.type);
    }
  }
}

/**
 * Reads a value as the server's strict decoder does, into a private copy that has the generated
 * type of `shape`. It does not stop at a fault: the value at fault counts as absent. Only the
 * first faults are kept, so those that do not count go through `excuse` and not a filter.
 */
export function decode(written: JsonObject, shape: StructShape, excuse?: Excuse): Decoded {
  const decoder = new Decoder(excuse);
  return { object: decoder.struct(written, shape), faults: decoder.faults };
}
