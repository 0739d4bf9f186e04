import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { DATA_NAME, GIT_IGNORE } from '../core/files/recognise.ts';
import { baseNameOf } from '../core/render/paths.ts';
import { type Incoming, isHidden } from '../core/targets/gather.ts';
import { ancestorsOf } from './ancestors.ts';

/** The paths below a folder that git tracks. Where git cannot say, there are none. */
async function trackedIn(folder: string): Promise<Set<string>> {
  const { spawnSync } = await import('node:child_process');
  // A repository's own settings could name a monitor for git to run.
  const { output } = spawnSync(
    'git',
    ['-c', 'core.fsmonitor=false', '-C', folder, 'ls-files', '-z'],
    {
      encoding: 'utf8',
      maxBuffer: Infinity,
    },
  );
  return new Set(output?.[1]?.split('\0'));
}

/** Says of the files found in a folder of a repository whether git ignores them. */
export async function withIgnored(folder: string, found: Incoming[]): Promise<Incoming[]> {
  const { folders, gitRoot } = ancestorsOf(folder);
  if (gitRoot === undefined) return found;
  const inner = found.map(({ name }) => name).filter((name) => baseNameOf(name) === GIT_IGNORE);
  const outer = folders
    .slice(1)
    .map((one) => path.join(one, GIT_IGNORE))
    .filter(existsSync);
  if (inner.length + outer.length === 0) return found;

  const { GitIgnores } = await import('../core/files/git-ignore.ts');
  const fromRoot = (name: string) => path.relative(gitRoot, name).replaceAll(path.sep, '/');
  function matching(ruleFiles: readonly string[]) {
    const rules = new GitIgnores();
    for (const name of ruleFiles) rules.add(fromRoot(name), readFileSync(name));
    return new Set(found.filter(({ name }) => rules.ignores(fromRoot(name))));
  }
  let matched = matching([...outer, ...inner]);
  // Whoever names a folder of nothing but ignored output means that output.
  const candidates = found.filter(
    ({ foundAt = '' }) => DATA_NAME.test(foundAt) && !isHidden(foundAt),
  );
  if (candidates.every((one) => matched.has(one))) matched = matching(inner);
  const tracked = matched.size > 0 ? await trackedIn(folder) : undefined;
  return found.map((one) => ({
    ...one,
    isIgnored: matched.has(one) && !tracked?.has(one.foundAt ?? ''),
  }));
}
