import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asSaved, damaged, soup, styledMap } from '../../../tools/oracle/reader-inputs.ts';
import { isError } from '../base/finding.ts';
import { clone, deepEqual, isObject, keysOf, setOwn, valueAt } from '../base/json.ts';
import { applySplices } from '../base/text.ts';
import { applyIntents, diffIntents, editDocument } from './edit.ts';
import { nodeAt } from './locate.ts';
import { readDocument } from './read.ts';
import { splitDocuments } from './split.ts';
import { stringify } from './write.ts';

const runs = {
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
};

const string = fc.oneof(
  soup,
  fc.string({ unit: 'binary', maxLength: 4 }),
  fc.array(fc.constantFrom('a', ' ', '\n', '\t', '#')).map((chars) => chars.join('')),
);
const scalar = fc.oneof(
  string,
  string,
  fc.integer(),
  fc.constantFrom(true, false, null, 1.5, 1e-7, 1e21, 2n ** 63n - 1n),
);
const key = fc.oneof(fc.constantFrom('a', 'b', 'new', 'name', '__proto__'), string);
const mapOf = (value) => fc.array(fc.tuple(key, value), { maxLength: 3 }).map(Object.fromEntries);
const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie('json'), { maxLength: 3 }),
    mapOf(tie('json')),
  ),
}));

const asJson = fc
  .tuple(styledMap(false), fc.constantFrom(0, 2, '\t'))
  .map(([yaml, indent]) =>
    JSON.stringify(read(yaml), (_, value) => (typeof value === 'bigint' ? 1 : value), indent),
  );
const unshared = asSaved(fc.oneof(styledMap(false), styledMap(false), asJson));
const step = fc.record({ op: fc.nat(5), from: fc.nat(), to: fc.nat(), key, value: json });

function read(text) {
  const { objects, findings } = readDocument(text);
  expect(findings.filter(isError)).toEqual([]);
  return objects[0].value;
}

function edited(text, intents, options?) {
  const { splices, refused } = editDocument(text, 0, intents, options);
  expect(refused, stringify(intents)).toBeUndefined();
  return applySplices(text, splices);
}

function pathsOf(value, path = []) {
  const keys = Array.isArray(value) ? [...value.keys()] : keysOf(value);
  return [path, ...keys.flatMap((child) => pathsOf(value[child], [...path, child]))];
}

const pick = (list, choice) => list[choice % list.length];

/** A place for one more value. */
function vacancy(model, choice, name) {
  const path = pick(
    pathsOf(model).filter((at) => valueAt(model, at) instanceof Object),
    choice,
  );
  const parent = valueAt(model, path);
  if (Array.isArray(parent)) return [...path, choice % (parent.length + 1)];
  while (Object.hasOwn(parent, name)) name += '2';
  return [...path, name];
}

function put(model, path, value, replace = 0) {
  const parent = valueAt(model, path.slice(0, -1));
  if (Array.isArray(parent)) parent.splice(path.at(-1), replace, clone(value));
  else setOwn(parent, path.at(-1), clone(value));
}

function take(model, path) {
  const [parent, value] = [valueAt(model, path.slice(0, -1)), valueAt(model, path)];
  if (Array.isArray(parent)) parent.splice(path.at(-1), 1);
  else delete parent[path.at(-1)];
  return value;
}

/** Turns a random step into an intent, and carries it out on the model. */
function perform(model, { op, from, to, key: name, value }) {
  const path = pick(pathsOf(model).slice(1), from);
  if (!path || op === 0) {
    const place = vacancy(model, to, name);
    put(model, place, value);
    return { op: typeof place.at(-1) === 'number' ? 'insert' : 'set', path: place, value };
  }
  if (op <= 2) {
    put(model, path, value, 1);
    return { op: 'set', path, value };
  }
  const taken = take(model, path);
  if (op === 3) return { op: 'remove', path };
  const renamed = [...path.slice(0, -1), name];
  const isRename =
    op === 4 && typeof path.at(-1) === 'string' && valueAt(model, renamed) === undefined;
  const place = isRename ? renamed : vacancy(model, to, name);
  put(model, place, taken);
  return isRename ? { op: 'rename', path, key: name } : { op: 'move', path, to: place };
}

const expectSame = (actual, expected) =>
  expect(deepEqual(actual, expected), stringify(actual)).toBe(true);

test('any edits read back as intended', () => {
  const documents = fc.oneof(unshared, asSaved(styledMap(true)));
  fc.assert(
    fc.property(documents, fc.array(step, { minLength: 1, maxLength: 4 }), (text, steps) => {
      const model = clone(read(text));
      const intents = steps.map((next) => perform(model, next));
      const result = edited(text, intents, { shared: 'detach' });
      expectSame(read(result), model);
      expectSame(applyIntents(read(text), intents), model);
      expect(splitDocuments(result)).toHaveLength(1);
      if (text.includes('\r\n')) expect(result).not.toMatch(/(?<!\r)\n/);
    }),
    runs,
  );
});

test('editing a shared value keeps it readable, with the value that was set', () => {
  fc.assert(
    fc.property(asSaved(styledMap(true)), fc.nat(), scalar, (text, choice, value) => {
      const path = pick(pathsOf(read(text)).slice(1), choice);
      fc.pre(!isObject(valueAt(read(text), path)));
      expect(
        valueAt(read(edited(text, [{ op: 'set', path, value }], { shared: 'edit' })), path),
      ).toBe(value);
    }),
    runs,
  );
});

test('setting a scalar leaves all other bytes alone', () => {
  fc.assert(
    fc.property(unshared, fc.nat(), fc.oneof(fc.integer(), fc.string()), (text, choice, value) => {
      const path = pick(pathsOf(read(text)).slice(1), choice);
      const { node } = nodeAt(readDocument(text).objects[0].node, path);
      fc.pre(node.kind === 'scalar' && node.style !== 'literal' && node.style !== 'folded');
      const result = edited(text, [{ op: 'set', path, value }]);
      expect(result.startsWith(text.slice(0, node.properties?.start ?? node.start))).toBe(true);
      expect(result.endsWith(text.slice(node.end))).toBe(true);
    }),
    runs,
  );
});

test('typing anywhere in a string reads back as typed', () => {
  fc.assert(
    fc.property(
      unshared,
      fc.nat(),
      fc.nat(),
      fc.nat(2),
      string,
      (text, choice, at, removed, typed) => {
        const path = pick(
          pathsOf(read(text)).filter((place) => typeof valueAt(read(text), place) === 'string'),
          choice,
        );
        fc.pre(path !== undefined);
        const chars = Array.from(valueAt(read(text), path) as string);
        const value = chars.toSpliced(at % (chars.length + 1), removed, typed).join('');
        expect(valueAt(read(edited(text, [{ op: 'set', path, value }])), path)).toBe(value);
      },
    ),
    runs,
  );
});

test('removing a value that was added restores the text', () => {
  fc.assert(
    fc.property(unshared, step, (text, next) => {
      const intent = perform(clone(read(text)), { ...next, op: 0 });
      expect(edited(edited(text, [intent]), [{ op: 'remove', path: intent.path }])).toBe(text);
    }),
    runs,
  );
});

test('given the earlier text, taking back any edit restores it', () => {
  fc.assert(
    fc.property(unshared, step, (text, next) => {
      const model = clone(read(text));
      const changed = edited(text, [perform(model, next)], { earlier: text });
      fc.pre(!deepEqual(model, read(text)));
      expect(edited(changed, [{ op: 'set', path: [], value: read(text) }], { earlier: text })).toBe(
        text,
      );
    }),
    runs,
  );
});

test('setting what is there changes nothing', () => {
  fc.assert(
    fc.property(asSaved(styledMap(true)), (text) => {
      const value = read(text);
      const intents = pathsOf(value).map((path) => ({
        op: 'set',
        path,
        value: clone(valueAt(value, path)),
      }));
      expect(editDocument(text, 0, intents)).toEqual({ splices: [] });
    }),
    runs,
  );
});

test('a difference leads from one value to the other', () => {
  fc.assert(
    fc.property(styledMap(false), fc.array(step, { maxLength: 6 }), (text, steps) => {
      const after = clone(read(text));
      for (const next of steps) perform(after, next);
      expectSame(applyIntents(read(text), diffIntents(read(text), after)), after);
    }),
    runs,
  );
});

test('what is written reads back', () => {
  fc.assert(
    fc.property(mapOf(json), (value) => {
      expect(splitDocuments(stringify(value))).toHaveLength(1);
      expectSame(read(stringify(value)), value);
    }),
    runs,
  );
});

test('no text makes the reader or the editor throw, and every finding lies inside it', () => {
  const texts = fc.oneof(
    soup,
    fc.string({ unit: 'binary' }),
    damaged(asSaved(styledMap(true))),
    damaged(asJson),
  );
  fc.assert(
    fc.property(texts, step, (text, next) => {
      const { objects, findings } = readDocument(text);
      for (const { range } of findings) {
        expect(0 <= range.start && range.start <= range.end && range.end <= text.length).toBe(true);
      }
      const model = clone(objects[0]?.value ?? {});
      const { splices } = editDocument(text, 0, [perform(model, next)]);
      if (splices) expectSame(read(applySplices(text, splices)), model);
    }),
    { ...runs, numRuns: runs.numRuns * 4 },
  );
});
