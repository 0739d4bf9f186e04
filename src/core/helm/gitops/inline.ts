// Values that are written in an object.
import type { Intent } from '../../base/intent.ts';
import {
  isEmpty,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  stringAt,
  valueAt,
} from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { applySplices, type Range } from '../../base/text.ts';
import { placeOnly } from '../../render/source-findings.ts';
import type { FileRange, FileTree } from '../../render/tree.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import { rangeInScalar } from '../../yaml/literal-block.ts';
import { upToList } from '../values/coalesce.ts';
import { editValuesText } from '../values/edit-text.ts';
import { readValues, type ValuesLayer, withFloats } from '../values/layer.ts';
import type { Holder } from './holder.ts';

export function rangeAt(holder: Holder, path: Path, onKey?: boolean): FileRange {
  return placeOnly(holder.locate(path, onKey)[0] ?? holder.home);
}

/** Once it is empty the field goes, with any parents that it leaves empty below the first `keep`. */
const emptied = (path: Path, keep: number): Intent[] => [{ op: 'remove', path, keep }];

/** A map, which need not be there yet. */
export function mapLayer(holder: Holder, field: Path, keep: number): ValuesLayer {
  const written = valueAt(holder.value, field);
  const value = withFloats(mapOf(written));
  return {
    value,
    locate: (path, part) => rangeAt(holder, [...field, ...path], part === 'key'),
    edit(intents, options) {
      const next = applyIntents(mapOf(written), intents);
      return holder.route(
        isEmpty(next) ? emptied(field, keep) : diffIntents(written, next, field),
        options,
      );
    },
  };
}

/** YAML in a text. `decoded` is that text, where the field has it in base64. */
export function textLayer(
  holder: Holder,
  field: Path,
  tree: FileTree,
  decoded?: string,
): ValuesLayer {
  const text = decoded ?? stringAt(holder.value, field) ?? '';
  const { file, range: scalar } = rangeAt(holder, field);
  const source = tree.read(file)?.text ?? '';
  // A generator may have read the text from a file of its own.
  const place = (range: Range) => ({
    file,
    range: source === text ? range : rangeInScalar(source, scalar, text, range),
  });
  return {
    ...readValues(text, place),
    text,
    edit(intents, { earlier, ...options }) {
      const { splices, refused } = editValuesText(text, intents, {
        earlier,
        shared: options.shared,
      });
      if (refused) return { refused };
      const value = applySplices(text, splices);
      return { ...holder.route([{ op: 'set', path: field, value }], options), text: value };
    },
  };
}

/** As `--set` reads a value. A bigint is an `int64`. */
function typed(text: string): Json {
  if (/^\{.*\}$/s.test(text)) return text.slice(1, -1).split(',').map(typed);
  if (/^(?:true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  return /^(?:0|-?[1-9]\d{0,17})$/.test(text) ? BigInt(text) : text;
}

/** `a.b[0].c`, where `\.` is a dot within a key. */
const keyOf = (name: string): Path =>
  Array.from(name.matchAll(/\[(\d{1,4})\]|(?:\\.|[^.[\\])+/g), ([key, index]) =>
    index ? Number(index) : key.replace(/\\(.)/g, '$1'),
  );

function withSet(within: Json | undefined, [step, ...rest]: Path, value: Json): Json {
  if (step === undefined) return value;
  const inner = withSet(valueAt(within, [step]), rest, value);
  if (typeof step === 'string') return { ...mapOf(within), [step]: inner };
  const items = itemsOf(within);
  return Array.from({ length: Math.max(items.length, step + 1) }, (_none, index) =>
    index === step ? inner : (items[index] ?? null),
  );
}

export interface Parameter {
  name: string;
  text: string;
  isString?: boolean;
  /** Where the text is. */
  field: Path;
}

/** One `--set`, which changes a list that the layers before it have, rather than replacing it. */
export function parameterLayer(
  holder: Holder,
  { name, text, isString, field }: Parameter,
  before: JsonObject,
): ValuesLayer {
  const key = keyOf(name);
  const whole = upToList(key);
  const own = withSet(
    valueAt(before, whole),
    key.slice(whole.length),
    isString ? text : typed(text),
  );
  const value = mapOf(withSet({}, whole, own));
  return {
    value,
    isSingle: true,
    locate: () => rangeAt(holder, field),
    edit(intents, options) {
      const wanted = valueAt(applyIntents(value, intents), key) ?? null;
      if (typeof wanted !== 'object' || wanted === null)
        return holder.route([{ op: 'set', path: field, value: String(wanted) }], options);
      return {
        refused: {
          reason: 'shape',
          message: `The parameter ${name} sets this. Change it in the YAML.`,
          path: [],
        },
        at: rangeAt(holder, field),
      };
    },
  };
}
