import { diskTree } from '../../../src/cli/disk-tree.ts';
import { deepEqual, type Json, type JsonObject } from '../../../src/core/base/json.ts';
import { remembered } from '../../../src/core/base/memo.ts';
import type { Path } from '../../../src/core/base/path.ts';
import { valuesReference, type ValuesReference } from '../../../src/core/helm/values/reference.ts';
import type { Rendering } from '../../../src/core/render/renderer.ts';
import type { SourceFile } from '../../../src/core/render/tree.ts';
import { stringify } from '../../../src/core/yaml/write.ts';

const DEEPEST = 6;
const SAMPLES: readonly [RegExp, Json][] = [
  [/tolerations$/i, [{ key: 'sample' }]],
  [/resources$/i, { limits: { cpu: '3m' } }],
  [
    /affinity$/i,
    { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 3 }] } },
  ],
  [/replica/i, 11],
  [/./, '93.2.1'],
];

function keysUnder(reference: ValuesReference, path: Path): Path[] {
  if (path.length === DEEPEST) return [];
  return reference
    .keysAt(path)
    .flatMap((key) => [[...path, key], ...keysUnder(reference, [...path, key])]);
}

const known = new Map<string, Path[]>();

/** By brute force, with no help from the trace: whether any key of a fitting name changes what a workload shows. */
export function isOffered(
  folder: string,
  name: RegExp,
  render: (values: SourceFile) => Rendering,
  shows: (objects: JsonObject[]) => Json | undefined,
): boolean {
  const keys = remembered(known, folder, () => {
    const reference = valuesReference(folder, diskTree());
    return reference ? keysUnder(reference, []) : [];
  });
  const shownWith = (values: Json) => {
    const { objects, findings } = render({ name: 'given.yaml', text: stringify(values) });
    const fails = findings.some(({ reason }) => reason === 'Template');
    return fails ? undefined : shows(objects.map(({ value }) => value));
  };
  const before = shownWith({});
  return keys.some((key) => {
    const last = String(key.at(-1));
    const sample = SAMPLES.find(([fits]) => fits.test(last))?.[1] ?? '';
    const after = name.test(last)
      ? shownWith(key.reduceRight((inner: Json, step) => ({ [step]: inner }), sample))
      : undefined;
    return after !== undefined && !deepEqual(before, after);
  });
}
