import { spawnSync } from 'node:child_process';
import type { JsonObject } from '../../../src/core/base/json.ts';
import { objectsIn } from '../../../src/core/yaml/read.ts';
import { installRenderer } from '../control-plane.ts';

export interface RealBuild {
  /** Null if it fails. */
  objects: JsonObject[] | null;
  error: string;
}

/** What `kustomize build` prints. It has no network, as a repository may name remote bases. */
export function kustomizeText(folder: string) {
  const words = ['-rn', installRenderer('kustomize'), 'build', folder];
  const result = spawnSync('unshare', words, {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    timeout: 120_000,
  });
  if (result.error) throw result.error;
  return result;
}

export function kustomizeBuild(folder: string): RealBuild {
  const { status, stdout, stderr } = kustomizeText(folder);
  return {
    objects: status === 0 ? objectsIn(stdout) : null,
    error: stderr.replace(/^#.*\n/gm, '').slice(0, 600),
  };
}
