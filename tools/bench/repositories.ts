import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { helmTemplate } from '../oracle/helm/real-helm.ts';
import { kustomizeText } from '../oracle/kustomize/real-kustomize.ts';
import { race, type Row } from './measure.ts';
import { PROJECT } from './setup.ts';

/** Checkouts of public repositories, with their charts' dependencies built. */
export function repositories(): string[] {
  const folder = process.env.REPOSITORIES;
  return folder ? fs.readdirSync(folder).map((name) => path.resolve(folder, name)) : [];
}

interface CheckedTarget {
  id: string;
  renderer: 'kustomize' | 'helm';
}

/** Each says whether the real program succeeds. */
const RENDERS = {
  kustomize: (folder: string) => kustomizeText(folder).status === 0,
  helm: (folder: string) => helmTemplate(folder) !== null,
};

/** Under a second, the start of a process is most of either side's time. */
function targetFor(repository: string, realTime: number): Row['target'] {
  if (/kubeflow/.test(path.basename(repository))) return { ahead: 5 };
  return realTime > 1000 ? { ahead: 2 } : undefined;
}

function check(repository: string): CheckedTarget[] {
  const words = [path.join(PROJECT, 'dist/lib/cli.js'), 'check', '--format', 'json', '.'];
  const options = { cwd: repository, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, words, options);
  assert(status === 0 || status === 1, stderr);
  return JSON.parse(stdout).targets;
}

/**
 * All of `check`, against the real programs only rendering, one target after another. Where the
 * work differs, ours is the more, and the row says by how many targets: we go on past a fault at
 * which they stop, and they cannot render what Flux or Argo CD defines.
 */
export async function* repositoryRows(): AsyncIterable<Row> {
  for (const repository of repositories()) {
    const all = check(repository);
    const targets = all
      .map(({ id, renderer }) => ({ renderer, folder: path.join(repository, id) }))
      .filter(({ folder }) => fs.existsSync(folder));
    let refused = 0;
    const { ours, real, isolation } = await race(3, {
      ours: () => check(repository),
      real() {
        refused = targets.filter(({ renderer, folder }) => !RENDERS[renderer](folder)).length;
      },
      // Keeping them off the network is no cost of theirs.
      isolation: () => targets.forEach(() => spawnSync('unshare', ['-rn', 'true'])),
    });
    const programs = [...new Set(targets.map(({ renderer }) => renderer))].sort().join(' and ');
    const name = `${programs}, only rendering ${targets.length}${refused ? ` (${refused} refused)` : ''}`;
    yield {
      measure: `\`check\`, ${path.basename(repository)}, ${all.length} targets`,
      ours,
      other: targets.length > 0 ? { name, value: real - isolation } : undefined,
      target: targetFor(repository, real - isolation),
    };
  }
}
