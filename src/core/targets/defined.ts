import { append, groupBy } from '../base/collections.ts';
import { itemsAt, stringAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { addressOf, type Definition, type FoundObject, targetsDefinedBy } from './defined-by.ts';
import type { Build } from '../render/object.ts';
import { isWithin } from '../render/paths.ts';
import type { ObjectAddress, Target } from '../render/renderer.ts';
import type { FileTree } from '../render/tree.ts';
import { definersIn } from './definers.ts';
import { ownRepositoryTest } from './own-repository.ts';

/** Apps of apps, and no more targets than a workspace has objects to define. */
const MOST_LEVELS = 10;
const MOST_TARGETS = 2000;

const foundIn = ({ target }: Build, objects: Build['objects']): FoundObject[] =>
  objects.flatMap(({ value, home }) =>
    value
      ? { value, file: home.file, within: target.renderer === 'plain' ? undefined : target }
      : [],
  );

/** A target, and the targets that render the objects which define it. */
const lineOf = (target: Target | undefined): Target[] =>
  target ? [target, ...lineOf(target.definedBy?.within)] : [];

const generatorsIn = memoByObject((build: Build) =>
  foundIn(
    build,
    build.objects.filter(({ identity }) => identity.kind === 'ArtifactGenerator'),
  ),
);

const holdersIn = memoByObject((build: Build) =>
  groupBy(
    foundIn(
      build,
      build.objects.filter(({ identity: { kind } }) => kind === 'ConfigMap' || kind === 'Secret'),
    ),
    (found) => `${addressOf(found).kind} ${addressOf(found).name}`,
  ),
);

/** What `substituteFrom` or `valuesFrom` names: from the same cluster, or failing that the only one of its name. */
function variablesOf(definer: FoundObject, builds: readonly Build[]): ObjectAddress[] {
  const { namespace } = addressOf(definer);
  const cluster = lineOf(definer.within).at(-1)?.id;
  const field =
    definer.value.kind === 'HelmRelease' ? ['valuesFrom'] : ['postBuild', 'substituteFrom'];
  return itemsAt(definer.value, ['spec', ...field]).flatMap((reference) => {
    const key = `${stringAt(reference, ['kind'])} ${stringAt(reference, ['name'])}`;
    const all = builds
      .flatMap((build) => holdersIn(build).get(key) ?? [])
      .map(addressOf)
      .filter(
        (address) =>
          address.within?.renderer !== 'helm' && [namespace, ''].includes(address.namespace),
      );
    const near = all.filter(({ within }) => lineOf(within).at(-1)?.id === cluster);
    return [near, all].find((some) => new Set(some.map(({ file }) => file)).size === 1)?.[0] ?? [];
  });
}

/** A file that a defined target applies defines its targets as that one renders it, and not by itself. */
function isSuperseded({ definedBy }: Target, defined: readonly Build[]): boolean {
  if (definedBy?.within?.definedBy) return isSuperseded(definedBy.within, defined);
  const descends = (target: Target) =>
    lineOf(target).some((one) => one.definedBy?.file === definedBy?.file);
  return defined.some(({ target, reads }) => reads.has(definedBy?.file ?? '') && !descends(target));
}

const keyOf = ({ found, target }: Definition) => `${target.folder} ${addressOf(found).name}`;

/** The steps to its file, or to the overlay that takes that file from a base. */
const placeOf = ({ file, within }: FoundObject) =>
  (within && !isWithin(file, within.folder) ? within.folder : file).split('/');

/** An object's name, after the folder that tells it from its namesakes: mostly, its cluster's. */
function labelAmong(found: FoundObject, namesakes: readonly FoundObject[]): string {
  const [own, all] = [placeOf(found), namesakes.map(placeOf)];
  const place = own.find((step, at) => all.some((other) => other[at] !== step));
  return (place ? `${place}: ` : '') + addressOf(found).name;
}

/**
 * The targets that Flux and Argo CD objects define, and those that these define in turn.
 * `builds` are the targets that are known without them.
 */
export async function buildDefined(
  builds: readonly Build[],
  tree: FileTree,
  build: (target: Target) => Promise<Build | undefined>,
): Promise<Build[]> {
  const defined: Build[] = [];
  const ids = new Set<string>();
  const definitionsIn = (outer: Build) =>
    foundIn(outer, definersIn(outer)).flatMap((found) => {
      const line = lineOf(found.within);
      const { file, name } = addressOf(found);
      // Flux's own Kustomization applies the folder that it is in.
      const isLoop = line.some(
        ({ definedBy }) => definedBy?.file === file && definedBy.name === name,
      );
      if (isLoop || line.length > MOST_LEVELS || found.within?.renderer === 'helm') return [];
      return targetsDefinedBy(found, tree, generatorsIn(outer));
    });
  const waiting: Definition[] = [];
  const namesakes = new Map<string, FoundObject[]>();
  const first = builds.flatMap(definitionsIn);
  const isOwn = ownRepositoryTest(first, builds);
  function queue(definitions: readonly Definition[]): void {
    for (const definition of definitions.filter(isOwn)) {
      waiting.push(definition);
      append(namesakes, keyOf(definition), definition.found);
    }
  }
  queue(first);
  const depthOf = ({ found, target }: Definition) =>
    isWithin(found.file, target.folder) ? 0 : target.folder.split('/').length;
  while (defined.length < MOST_TARGETS) {
    // One that applies itself goes first, then the outermost: these are likely to render the others.
    const next = waiting.sort((a, b) => depthOf(a) - depthOf(b)).shift();
    if (!next) break;
    const { found, target } = next;
    const label = `${target.folder} (${labelAmong(found, namesakes.get(keyOf(next)) ?? [])}`;
    let id = `${label})`;
    for (let count = 2; ids.has(id); count++) id = `${label}, ${count})`;
    if (isSuperseded({ ...target, id }, defined)) continue;
    ids.add(id);
    const variables = variablesOf(found, [...defined, ...builds]);
    const definedBy = target.definedBy && {
      ...target.definedBy,
      ...(variables.length > 0 && { variables }),
    };
    const built = await build({ ...target, id, definedBy });
    if (!built) continue;
    defined.push(built);
    queue(definitionsIn(built));
  }
  return defined.filter(({ target }) => !isSuperseded(target, defined));
}
