import type { GitIgnores } from '../files/git-ignore.ts';
import { GIT_IGNORE } from '../files/recognise.ts';
import { baseNameOf } from '../render/paths.ts';
import type { Incoming } from './gather.ts';

/** Tells which found files the `.gitignore` files of the folder that they were found in name. */
export function createIgnoredFinder() {
  const byRoot = new Map<string, GitIgnores>();
  const known = new Set<Incoming>();
  const rootOf = ({ name, foundAt = '' }: Incoming) => name.slice(0, -foundAt.length);
  return {
    readRules: async (all: Iterable<Incoming>): Promise<void> => {
      for (const incoming of all) {
        const { foundAt, read } = incoming;
        if (!foundAt || baseNameOf(foundAt) !== GIT_IGNORE || known.has(incoming)) continue;
        known.add(incoming);
        if (incoming.isIgnored !== undefined) continue;
        const { GitIgnores } = await import('../files/git-ignore.ts');
        const rules = byRoot.get(rootOf(incoming)) ?? new GitIgnores();
        byRoot.set(rootOf(incoming), rules);
        rules.add(foundAt, await read());
      }
    },
    isIgnored: (incoming: Incoming | undefined): boolean =>
      incoming?.isIgnored ??
      (!!incoming?.foundAt && !!byRoot.get(rootOf(incoming))?.ignores(incoming.foundAt)),
  };
}
