import { smallest } from '../../base/collections.ts';
import { deepEqual, isObject, type Json, type JsonObject, mapOf } from '../../base/json.ts';
import { isError } from '../../base/finding.ts';
import type { Path } from '../../base/path.ts';
import { freeName } from '../../compose/names.ts';
import type { FileEdit, SourceFile } from '../../render/tree.ts';
import { identityOf } from '../../schema/identity.ts';
import { applyIntents } from '../../yaml/edit.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { withLineEnds } from '../../yaml/lines.ts';
import type { Build } from '../build/build.ts';
import { NAME, NAMESPACE } from '../build/metadata.ts';
import { firstId } from '../build/resource.ts';
import { kustomizationsIn } from '../read/loader.ts';
import { freeFileIn, stemOf } from '../route/patch-files.ts';
import { type Changes, editsFor, type Routing, Scene, treeWith } from '../route/scene.ts';
import { withSourceNames } from '../route/unrender.ts';
import { printLike } from '../route/write.ts';
import { listedIn } from './listing.ts';

// A new object is composed from rendered ones, so it has what kustomize is about to add again.

/** No object has this name, so it shows what is put around a name. */
const PROBE = 'name-to-come';

const LABEL_MAPS = new Set<unknown>(['labels', 'annotations', 'matchLabels', 'selector']);

function labelPaths(value: Json | undefined, path: Path = []): Path[] {
  if (!isObject(value)) return LABEL_MAPS.has(path.at(-2)) ? [path] : [];
  return Object.entries(value).flatMap(([key, inner]) => labelPaths(inner, [...path, key]));
}

const withName = (value: JsonObject, name: string) =>
  applyIntents(value, [{ op: 'set', path: NAME, value: name }]);

/** Without the prefix and suffix that it is going to get, or those of the object that it is named after. */
function sourceName(wanted: string, { resource, resources }: Scene): string {
  const [prefix = '', suffix = ''] = resource.id.name.split(PROBE);
  const core = wanted.slice(prefix.length, wanted.length - suffix.length);
  const models = resources.filter((one) => wanted.startsWith(one.id.name));
  const model = smallest(models, ({ id }) => -id.name.length);
  const isExact = core && prefix + core + suffix === wanted && !model?.needsHash;
  const name = isExact
    ? core
    : model
      ? firstId(model).name + wanted.slice(model.id.name.length)
      : wanted;

  const taken = resources
    .filter(({ id }) => id.scope === resource.id.scope)
    .flatMap(({ id, earlier }) => [id, ...earlier])
    .flatMap((id) => (id.kind === resource.id.kind ? id.name : []));
  return freeName(name, taken);
}

/** Writes an object to a new file in `folder`, and lists that under its kustomization's `resources`. */
export function addObject(
  routing: Routing,
  { top }: Build,
  folder: string,
  value: JsonObject,
): FileEdit[] {
  if (!top) throw new Refused('unreadable', 'Correct the kustomization before adding to it.');
  const { tree } = routing;
  const { kind, name } = identityOf(value);
  const { document } = top.settings.by;

  function changesFor(object: JsonObject): Changes {
    const file = freeFileIn(tree, folder, stemOf(kind, identityOf(object).name));
    const text = withLineEnds(document.text)(printLike(document, object));
    const files: SourceFile[] = [
      ...kustomizationsIn(tree, folder).map((one) => listedIn(one, file)),
      { name: file, text },
    ];
    return new Map(files.map((one) => [one.name, one]));
  }

  function sceneWith(object: JsonObject): Scene {
    const changes = changesFor(object);
    const build = routing.build(treeWith(tree, changes));
    const file = [...changes.keys()].at(-1);
    const resource = build.stock.resources.find(({ home }) => home.document.file === file);
    if (build.top && resource) return new Scene(routing, build, build.top, resource, changes);
    const reason = build.stock.findings.find(isError)?.message ?? 'A patch would delete it again.';
    throw new Refused('unsafe', `This ${kind} cannot be added here. ${reason}`);
  }

  const probe = sceneWith(withName(value, PROBE));
  const whole = withName(mapOf(withSourceNames(probe, value)), sourceName(name, probe));
  const rendered = sceneWith(whole).value;
  const least = [NAMESPACE, ...labelPaths(whole)].reduce((object, path) => {
    const without = applyIntents(object, [{ op: 'remove', path, keep: 0 }]);
    return deepEqual(sceneWith(without).value, rendered) ? without : object;
  }, whole);
  return editsFor(tree, changesFor(least));
}
