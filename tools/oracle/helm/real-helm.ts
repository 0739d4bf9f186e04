import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { installRenderer } from '../control-plane.ts';

/** By their names within a chart. `given.yaml` is passed as a values file. */
export type ChartTexts = Readonly<Record<string, string>>;

export const GIVEN = 'given.yaml';

let isolation: string[] | undefined;

/** Helm fetches what a schema refers to, so it gets no network wherever the system allows that. */
function isolated(): string[] {
  return (isolation ??=
    spawnSync('unshare', ['-rn', 'true']).status === 0 ? ['unshare', '-rn'] : []);
}

/** What `helm template` prints, or null if it fails. */
export function helmTemplate(folder: string, ...args: string[]): string | null {
  const helm = installRenderer('helm');
  const [program = helm, ...words] = [
    ...isolated(),
    helm,
    'template',
    '--kube-version',
    `v${DEFAULT_VERSION}.0`,
    folder,
    ...args,
  ];
  const env = { ...process.env, KUBECONFIG: os.devNull, TZ: 'UTC' };
  const { status, stdout, error } = spawnSync(program, words, {
    encoding: 'utf8',
    env,
    maxBuffer: 2 ** 30,
    timeout: 60_000,
  });
  if (error) throw error;
  return status === 0 ? stdout : null;
}

export function inScratchFolder<T>(texts: ChartTexts, work: (folder: string) => T): T {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'helm-oracle-'));
  try {
    for (const [name, text] of Object.entries(texts)) {
      fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
      fs.writeFileSync(path.join(folder, name), text);
    }
    return work(folder);
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

export function askHelm(texts: ChartTexts): string | null {
  return inScratchFolder(texts, (folder) =>
    helmTemplate(folder, ...(GIVEN in texts ? ['--values', path.join(folder, GIVEN)] : [])),
  );
}
