// A Flux or Argo CD object may mean another repository, whose path happens to exist here too.
import { groupBy } from '../base/collections.ts';
import { stringAt, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Build } from '../render/object.ts';
import { isWithin } from '../render/paths.ts';
import type { Definition } from './defined-by.ts';

/** The last part of its address, which forks, mirrors and SSH share. */
const nameIn = (url: string | undefined) =>
  /([\w.-]+?)(?:\.git)?\/*$/.exec(url?.slice(-200) ?? '')?.[1]?.toLowerCase();

const gitSourcesIn = memoByObject(({ objects }: Build) =>
  objects.filter(({ identity }) => identity.kind === 'GitRepository'),
);

/** Nothing says which repository this is, so it is the one that most objects with a path here mean. */
export function ownRepositoryTest(all: readonly Definition[], builds: readonly Build[]) {
  const sources = groupBy(builds.flatMap(gitSourcesIn), ({ identity }) => identity.name);
  function repositoryOf({ found: { value }, target }: Definition): string | undefined {
    if (value.kind === 'Application') {
      const source = target.definedBy?.source;
      const path = source === undefined ? ['source'] : ['sources', source];
      return nameIn(stringAt(value, ['spec', ...path, 'repoURL']));
    }
    const holder = value.kind === 'HelmRelease' ? ['spec', 'chart', 'spec'] : ['spec'];
    const reference = valueAt(value, [...holder, 'sourceRef']);
    if (stringAt(reference, ['kind']) !== 'GitRepository') return undefined;
    const namesakes = sources.get(stringAt(reference, ['name']) ?? '') ?? [];
    const names = new Set(namesakes.map((one) => nameIn(stringAt(one.value, ['spec', 'url']))));
    return names.size === 1 ? [...names][0] : undefined;
  }

  const byRoot = groupBy(all, ({ root }) => root);
  const byRepository = memoByObject((some: Definition[]) => groupBy(some, repositoryOf));
  return (definition: Definition): boolean => {
    const alike = byRoot.get(definition.root) ?? [];
    for (const [root, others] of byRoot)
      if (others.length > alike.length && isWithin(definition.found.file, root)) return false;
    const [name, named] = [repositoryOf(definition), byRepository(alike)];
    const votes = named.get(name)?.length ?? 0;
    return !name || [...named].every(([other, { length }]) => !other || length <= votes);
  };
}
