import { type Finding, findingAt, type Fix } from '../base/finding.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import { formatPath, type Path, startsWith } from '../base/path.ts';
import { nearest, quoted } from '../base/wording.ts';
import { decode } from './decode.ts';
import { type Shape, shapeAt, type StructShape } from './shape.ts';

const MAX_LEVELS_DOWN = 4;

interface Candidate {
  path: Path;
  shape: Shape | undefined;
}

/** The structs one level in from a place. In a list, the item is the last written before the field. */
function placesInside({ path, shape }: Candidate, written: JsonObject): Candidate[] {
  if (shape?.type !== 'struct') return [];
  return [...shape.fields.values()].flatMap(({ name, shape: inner }) => {
    if (name === 'status') return [];
    if (inner.type !== 'list') return [{ path: [...path, name], shape: inner }];
    const items = valueAt(written, [...path, name]);
    if (!Array.isArray(items) || items.length === 0) return [];
    return [{ path: [...path, name, items.length - 1], shape: inner.item }];
  });
}

/** Where a field of this name and value would be at home, nearest first: the usual cause is indentation. */
function homesOf(path: Path, root: StructShape, written: JsonObject): Path[] {
  const key = String(path.at(-1));
  const value = valueAt(written, path);
  const fits = ({ shape }: Candidate) =>
    shape?.type === 'struct' &&
    shape.fields.has(key) &&
    decode({ [key]: value }, shape).faults.length === 0;
  const isWritten = (place: Candidate) => valueAt(written, place.path) !== undefined;

  const placeAt = (length: number) => ({
    path: path.slice(0, length),
    shape: shapeAt(root, path.slice(0, length)),
  });
  const outer = path.slice(1).map((_, index) => placeAt(path.length - 2 - index));
  const inner: Candidate[] = [];
  let level: Candidate[] = [placeAt(path.length - 1)];
  for (let depth = 0; depth < MAX_LEVELS_DOWN; depth++) {
    level = level.flatMap((place) => placesInside(place, written));
    inner.push(...level);
    // One missing level is a likely slip; several in a row are a guess.
    level = level.filter(isWritten);
  }
  const beside = outer.slice(0, 1).flatMap((place) => placesInside(place, written));

  const homes = [...outer.slice(0, 2), ...inner, ...outer.slice(2), ...beside].filter(fits);
  return [...homes.filter(isWritten), ...homes.filter((home) => !isWritten(home))].map(
    (home) => home.path,
  );
}

export function suggestFor(
  path: Path,
  root: StructShape,
  written: JsonObject,
): { advice: string; fix?: Fix } {
  const [parent, key] = [path.slice(0, -1), String(path.at(-1))];
  if (/^\s*\u00a0/.test(key)) {
    return { advice: 'It is indented with non-breaking spaces. Replace them with ordinary ones.' };
  }
  const shape = shapeAt(root, parent);
  const siblings = shape?.type === 'struct' ? [...shape.fields.keys()] : [];
  const homes = homesOf(path, root, written);
  const [home] = homes;
  const near = nearest(key.replace(/[-_]/g, ''), siblings);
  const isFree = (target: Path) => valueAt(written, target) === undefined;

  if (near && (!home || near.toLowerCase() === key.toLowerCase())) {
    const fix: Fix = {
      title: `Rename to ${near}`,
      safe: true,
      intents: [{ op: 'rename', path, key: near }],
    };
    return {
      advice: `Did you mean ${quoted(near)}?`,
      fix: isFree([...parent, near]) ? fix : undefined,
    };
  }
  if (!home) return { advice: 'Remove it, or check its spelling and indentation.' };

  const where = home.length > 0 ? `under ${formatPath(home)}` : 'at the top level';
  const to = [...home, key];
  // Moving into a list picks one of its items, which only the author can confirm.
  const picksItem = home.some(
    (step, i) => typeof step === 'number' && step > 0 && !startsWith(path, home.slice(0, i + 1)),
  );
  const fix: Fix = {
    title: `Move it ${where}`,
    safe: homes.length === 1 && !picksItem,
    intents: [{ op: 'move', path, to }],
  };
  return { advice: `It belongs ${where}.`, fix: isFree(to) ? fix : undefined };
}

export function explainUnknownField(path: Path, root: StructShape, written: JsonObject): Finding {
  const key = String(path.at(-1));
  const { advice, fix } = suggestFor(path, root, written);
  const removal: Fix = {
    title: `Remove ${quoted(key)}`,
    safe: false,
    intents: [{ op: 'remove', path }],
  };
  const message = `There is no field ${quoted(key.trim())} here. ${advice}`;
  const fixes = fix ? [fix, removal] : [removal];
  return findingAt('error', 'UnknownField', path, message, { onKey: true, fixes });
}
