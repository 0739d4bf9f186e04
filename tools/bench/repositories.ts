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

const REAL = { kustomize: kustomizeText, helm: helmTemplate };
const AHEAD = { kustomize: 3, helm: 2 };

function check(repository: string): CheckedTarget[] {
  const words = [path.join(PROJECT, 'dist/lib/cli.js'), 'check', '--format', 'json', '.'];
  const options = { cwd: repository, encoding: 'utf8', maxBuffer: 2 ** 30 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, words, options);
  assert(status === 0 || status === 1, stderr);
  return JSON.parse(stdout).targets;
}

/** All of `check`, against the real programs only rendering the same targets, one after another. */
export async function* repositoryRows(): AsyncIterable<Row> {
  for (const repository of repositories()) {
    // One that Flux or Argo CD defines has no folder of its name.
    const targets = check(repository)
      .map(({ id, renderer }) => ({ renderer, folder: path.join(repository, id) }))
      .filter(({ folder }) => fs.existsSync(folder));
    const charts = targets.filter(({ renderer }) => renderer === 'helm');
    const program = charts.length * 2 > targets.length ? 'helm' : 'kustomize';
    const { ours, real } = await race(3, {
      ours: () => check(repository),
      real: () => targets.forEach(({ renderer, folder }) => REAL[renderer](folder)),
    });
    yield {
      measure: `\`check\`, ${path.basename(repository)}, ${targets.length} targets`,
      ours,
      other: { name: `${program}, only rendering`, value: real },
      target: { ahead: AHEAD[program] },
    };
  }
}
