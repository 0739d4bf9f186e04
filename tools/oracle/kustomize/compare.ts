import { createHash } from 'node:crypto';
import { fingerprint, type JsonObject } from '../../../src/core/base/json.ts';
import { DEFAULT_VERSION } from '../../../src/core/base/versions.ts';
import { createKustomizeRenderer } from '../../../src/core/kustomize/renderer.ts';
import { treeOf } from '../../../src/core/render/memory-tree.ts';
import { TOP, type Texts } from './random-overlays.ts';
import type { RealBuild } from './real-kustomize.ts';

export const ANSWERS_FILE = new URL('answers.json', import.meta.url);
export const CASES_FILE = new URL('cases.yaml', import.meta.url);

/** What kustomize made of each written case, and a digest of that for each seeded one. */
export interface Answers {
  written: Record<string, RealBuild['objects']>;
  seed: number;
  seeded: (string | null)[];
}

export const digestOf = (objects: JsonObject[] | null) =>
  objects && createHash('sha256').update(fingerprint(objects)).digest('hex').slice(0, 12);

export function ourBuild(texts: Texts): RealBuild {
  const tree = treeOf(Object.entries(texts).map(([name, text]) => ({ name, text })));
  const target = { id: TOP, renderer: 'kustomize', folder: TOP } as const;
  const { objects, findings } = createKustomizeRenderer().render(target, tree, {
    version: DEFAULT_VERSION,
  });
  const fault = findings.find(({ source }) => source !== 'advice');
  return {
    objects: fault ? null : objects.map(({ value }) => value),
    error: fault ? `${fault.file}: ${fault.field}: ${fault.message}` : '',
  };
}
