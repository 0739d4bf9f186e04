import { clone, isObject, type Json, type JsonObject } from '../../../src/core/base/json.ts';
import { type Path, startsWith } from '../../../src/core/base/path.ts';
import { podTemplatePath } from '../../../src/core/schema/pod-template.ts';
import { printPath, removeAt, setAt } from '../manifests.ts';
import type { Random } from './random.ts';
import { type Site, sitesOf } from './sites.ts';
import { MISFITS, valueFor, wordFor } from './values.ts';

/** With no value, it removes. */
export interface Edit {
  path: Path;
  value?: Json;
}

export function edited(manifest: JsonObject, edits: readonly Edit[]): JsonObject {
  const copy = clone(manifest);
  for (const { path, value } of edits) {
    if (value === undefined) removeAt(copy, path);
    else setAt(copy, path, clone(value));
  }
  return copy;
}

/** These choose the request's address and preconditions, which are not under test. */
const ADDRESS = /^(apiVersion|kind|metadata(\.(namespace|resourceVersion|managedFields).*)?)$/;
const IDENTITY = /^(status|metadata\.(name|generateName|uid|deletion))/;

function editList(site: Site, list: Json[], random: Random): Edit | undefined {
  const { path, shape, field } = site;
  if (shape.type !== 'list' || list.length === 0) return undefined;
  const end = [...path, list.length];
  if (random.percent(45)) return { path: end, value: valueFor(shape.item, field, random) };
  if (random.percent(60)) return { path: end, value: random.pick(list) };
  // Many lists have a limit near one of these lengths.
  const repeated = Array<Json>(random.pick([4, 21, 33])).fill(random.pick(list));
  return { path, value: random.percent(85) ? list.toReversed() : repeated };
}

function editAt(site: Site, sites: Site[], random: Random): Edit {
  const { path, shape, field, value } = site;
  if (random.percent(3)) return { path, value: random.pick(MISFITS) };
  if (value !== undefined && random.percent(22)) return { path };
  if (shape.type === 'map' && isObject(value) && random.percent(85)) {
    const key = wordFor(`${field} keys`, random);
    return { path: [...path, key], value: valueFor(shape.value, field, random) };
  }
  const inList = Array.isArray(value) && random.percent(80) && editList(site, value, random);
  if (inList) return inList;
  // Clashes and references need the very value that stands somewhere else.
  const isAlike = (other: Site) => other.shape.type === shape.type && other.value !== undefined;
  const namesakes = sites.filter((other) => other !== site && other.path.at(-1) === path.at(-1));
  const twins = namesakes.filter(isAlike).filter((other) => typeof other.value !== 'object');
  if (twins.length > 0 && random.percent(25)) return { path, value: random.pick(twins).value };
  return { path, value: valueFor(shape, field, random) };
}

const typeOf = ({ field }: Site) => field.slice(0, field.indexOf('.'));

function chooseSite(sites: Site[], last: Edit | undefined, random: Random): Site {
  // Rules about several fields at once are mostly about neighbours.
  const area = last && random.percent(60) ? last.path.slice(0, -random.below(3) || undefined) : [];
  const near = sites.filter(({ path }) => startsWith(path, area));
  const isWritten = random.percent(55);
  const fitting = near.filter(({ value }) => (value !== undefined) === isWritten);
  const candidates = fitting.length > 0 ? fitting : sites;
  // Half the time each type gets an equal chance, so that the fields of small ones are tried too.
  const type = random.percent(50) && random.pick([...new Set(candidates.map(typeOf))]);
  const site = random.pick(candidates.filter((other) => !type || typeOf(other) === type));
  // Every object has metadata, which would otherwise get most of the attention.
  const isCommon = site.field.startsWith('ObjectMeta.') && !/labels|annotations/.test(site.field);
  return isCommon && random.percent(65) ? chooseSite(sites, last, random) : site;
}

export function randomEdits(
  manifest: JsonObject,
  count: number,
  keepIdentity: boolean,
  random: Random,
): Edit[] {
  const edits: Edit[] = [];
  // A workload's own few fields would otherwise be lost among its pod's.
  const template = manifest.kind !== 'Pod' && random.percent(35) && podTemplatePath(manifest);
  while (edits.length < count) {
    const sites = sitesOf(edited(manifest, edits)).filter(({ path }) => {
      const top = printPath(path.slice(0, 2));
      if (template && path.length > template.length && startsWith(path, template)) return false;
      return !ADDRESS.test(top) && !(keepIdentity && IDENTITY.test(top));
    });
    edits.push(editAt(chooseSite(sites, edits.at(-1), random), sites, random));
  }
  return edits;
}
