import {
  childOf,
  isCollection,
  isObject,
  type Json,
  type JsonObject,
  mapOf,
} from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Key, Path } from '../../base/path.ts';
import { quoted } from '../../base/wording.ts';
import { suggest } from '../advice/idle.ts';
import { fail } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { patternsBetween, refusePattern } from '../build/patterns.ts';
import { type Resource, withBody } from '../build/resource.ts';
import { changeFields, type FieldSpec } from '../fields/field-spec.ts';
import { textOf, unquoted } from '../trace/spelling.ts';
import { child, descend, setAt, textIn, type Traced } from '../trace/traced.ts';
import { requireScalar, setScalar } from './scalars.ts';
import { splitImage } from './split-image.ts';

/** An entry's name is a pattern, which any tag and digest may follow. */
const imagePattern = patternsBetween('^', '(:[a-zA-Z0-9_.{}-]*)?(@sha256:[a-zA-Z0-9_.{}-]*)?$');

function renamed(image: string, entry: Traced): Traced {
  const old = splitImage(image);
  const [newTag, newDigest, suffix] = [
    textIn(entry, 'newTag'),
    textIn(entry, 'digest'),
    textIn(entry, 'tagSuffix'),
  ];
  const tag = newTag || newDigest ? newTag : old.tag + suffix;
  const digest = newTag || newDigest || suffix ? newDigest : old.digest;
  const writer =
    ['newTag', 'digest', 'tagSuffix', 'newName'].find((key) => textIn(entry, key)) ?? 'name';
  const name = textIn(entry, 'newName') || old.name;
  return unquoted(name + (tag && `:${tag}`) + (digest && `@${digest}`), child(entry, writer).by);
}

function findContainers(value: Json | undefined, above: Key[], found: Path[]): Path[] {
  if (!isCollection(value)) return found;
  const key = above.at(-1);
  const holdsContainers = key === 'containers' || key === 'initContainers';
  for (const [at, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    above.push(at);
    const isContainer = holdsContainers && typeof at === 'number' && part !== null;
    if (isContainer && (!isObject(part) || childOf(part, 'image') !== undefined))
      found.push([...above]);
    findContainers(part, above, found);
    above.pop();
  }
  return found;
}

const containersIn = memoByObject((value: JsonObject) => findContainers(value, [], []));

/** The items with an image of every list of containers, at any depth and in any kind. */
export const containerPaths = ({ id, body }: Resource): Path[] =>
  id.kind === 'CustomResourceDefinition' ? [] : containersIn(mapOf(body.value));

/** Matches `ImageTagTransformer`, which changes a container's image twice if a spec names it too. */
export function setImage(layer: Layer, entry: Traced, specs: readonly FieldSpec[]): void {
  const [name, wanted] = [child(entry, 'name'), textIn(entry, 'name')];
  const seen: string[] = [];
  let isUsed = false;
  const change = (field: Traced) => {
    const image = textOf(requireScalar(field, entry));
    const pattern = imagePattern(wanted) ?? refusePattern(name.by, wanted);
    seen.push(image);
    if (!pattern.test(image)) return field;
    isUsed = true;
    return setScalar(field, renamed(image, entry));
  };
  layer.change((resource) => {
    if (resource.id.kind === 'CustomResourceDefinition') return resource;
    const body = containerPaths(resource).reduce((rest, path) => {
      const container = descend(rest, path);
      if (!isObject(container.value))
        fail(container.by, 'A container must be a map, with a name and an image.');
      const image = child(container, 'image');
      const next = change(image);
      return next === image ? rest : setAt(rest, [...path, 'image'], next);
    }, resource.body);
    return changeFields(withBody(resource, body), specs, { by: entry.by, change });
  });
  if (isUsed) return;
  const problem = `No image is called ${quoted(wanted)} at this point, so this entry does nothing.`;
  const { at, message, fixes } = suggest(
    name,
    problem,
    seen.map((image) => splitImage(image).name),
    'Use the name that the base gives it, or remove the entry.',
  );
  layer.adviseIdle(at, message, { reason: 'KustomizeIdleImage', fixes });
}
