import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { fingerprint, valueAt } from '../../../src/core/base/json.ts';
import { formatPath } from '../../../src/core/base/path.ts';
import { diffIntents } from '../../../src/core/yaml/diff.ts';
import { inScratchFolder } from '../helm/real-helm.ts';
import { type Answers, ANSWERS_FILE, CASES_FILE, digestOf, ourBuild } from './compare.ts';
import { randomOverlays, type Texts, TOP } from './random-overlays.ts';
import { kustomizeBuild, type RealBuild } from './real-kustomize.ts';

const OPTIONS = {
  seed: { type: 'string' },
  count: { type: 'string', default: '500' },
  record: { type: 'boolean' },
  show: { type: 'string' },
} as const;

function disagreement(real: RealBuild, ours: RealBuild): string | undefined {
  if (!real.objects) return ours.objects ? `only kustomize fails: ${real.error}` : undefined;
  if (!ours.objects) return `only we fail: ${ours.error}`;
  const [first] = diffIntents(real.objects, ours.objects);
  if (!first) return undefined;
  const [expected, found] = [real, ours].map(({ objects }) =>
    fingerprint(valueAt(objects, first.path)).slice(0, 300),
  );
  return `${formatPath(first.path)} is ${expected}, but we have ${found}`;
}

/** Puts the written cases, and seeded overlays, to the real kustomize. `--show N` prints one's files. */
export async function kustomize(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const [seed, count] = [Number(values.seed ?? randomInt(1_000_000)), Number(values.count)];
  if (values.show) {
    for (const [name, text] of Object.entries(randomOverlays(seed, Number(values.show))))
      console.log(`# ${name}\n${text}`);
    return;
  }
  const totals = { all: 0, built: 0, differing: 0 };
  const ask = (name: string, texts: Texts) => {
    const real = inScratchFolder(texts, (folder) => kustomizeBuild(path.join(folder, TOP)));
    const fault = disagreement(real, ourBuild(texts));
    if (fault) console.log(`${name}: ${fault}`);
    totals.all++;
    totals.built += Number(real.objects !== null);
    totals.differing += Number(fault !== undefined);
    return real.objects;
  };
  const cases: Record<string, Texts> = parse(fs.readFileSync(CASES_FILE, 'utf8'));
  const answers: Answers = {
    written: Object.fromEntries(
      Object.entries(cases).map(([name, texts]) => [name, ask(name, texts)]),
    ),
    seed,
    seeded: Array.from({ length: count }, (_none, index) =>
      digestOf(ask(`Case ${index}`, randomOverlays(seed, index))),
    ),
  };
  if (values.record) fs.writeFileSync(ANSWERS_FILE, `${JSON.stringify(answers)}\n`);
  const { all, built, differing } = totals;
  console.log(
    `Seed ${seed}: ${all - differing} of ${all} agree. kustomize builds ${built}, and refuses the others.`,
  );
  if (differing > 0) process.exitCode = 1;
}
