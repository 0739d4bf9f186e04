import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { createTwoFilesPatch } from 'diff';
import { addTo } from '../../../src/core/base/collections.ts';
import { LIMITS } from '../../../src/core/base/limits.ts';
import { bytesOf, fileOf } from '../../../src/core/render/file-bytes.ts';
import { treeOf } from '../../../src/core/render/memory-tree.ts';
import type { SourceFile } from '../../../src/core/render/tree.ts';
import { Random } from '../fuzz/random.ts';
import { randomEdit } from './form-edits.ts';
import { openBench, tryEdit } from './promises.ts';
import { kustomizeBuild } from './real-kustomize.ts';

const OPTIONS = {
  seed: { type: 'string' },
  count: { type: 'string', default: '2000' },
  verbose: { type: 'boolean' },
} as const;

const MOST_REFUSED = 0.02;

function filesUnder(folder: string): SourceFile[] {
  return fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .sort()
    .flatMap((name) => {
      const stats = fs.statSync(path.join(folder, name), { throwIfNoEntry: false });
      const isWanted =
        stats?.isFile() && stats.size <= LIMITS.fileBytes && !name.startsWith('.git/');
      return isWanted ? fileOf(name, fs.readFileSync(path.join(folder, name))) : [];
    });
}

/** The names whose files differ. */
function differing(a: readonly SourceFile[], b: readonly SourceFile[]): string[] {
  const names = new Set([...a, ...b].map(({ name }) => name));
  return [...names].filter((name) => treeOf(a).read(name) !== treeOf(b).read(name));
}

/** Builds in a folder that is brought up to date with the files each time. */
function builderIn(root: string) {
  let written: readonly SourceFile[] = [];
  return (files: readonly SourceFile[], folder: string) => {
    for (const name of differing(written, files)) {
      const [file, where] = [treeOf(files).read(name), path.join(root, name)];
      fs.mkdirSync(path.dirname(where), { recursive: true });
      if (file) fs.writeFileSync(where, bytesOf(file));
      else fs.rmSync(where);
    }
    written = files;
    return kustomizeBuild(path.join(root, folder)).objects;
  };
}

function printChanges(before: readonly SourceFile[], after = before): void {
  for (const name of differing(before, after)) {
    const [old = '', next = ''] = [before, after].map((files) => treeOf(files).read(name)?.text);
    console.log(
      createTwoFilesPatch(name, name, old, next, '', '', { context: 1 })
        .split('\n')
        .slice(2)
        .join('\n'),
    );
  }
}

/** Makes seeded edits to the rendered objects of some folders, and has the real kustomize confirm each. */
export async function kustomizeEdits(args: string[]): Promise<void> {
  const { values, positionals: folders } = parseArgs({
    args,
    options: OPTIONS,
    allowPositionals: true,
  });
  if (folders.length === 0) throw new Error('Name the folders whose overlays are to be edited.');
  const [seed, count] = [Number(values.seed ?? randomInt(1_000_000)), Number(values.count)];
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'kustomize-edits-'));
  process.on('exit', () => fs.rmSync(scratch, { recursive: true }));
  const benches = [];
  for (const [index, folder] of folders.entries())
    benches.push(await openBench(filesUnder(folder), builderIn(path.join(scratch, String(index)))));
  const choices = benches.flatMap((bench) =>
    bench.targets
      .filter(
        ({ objects, findings }) =>
          objects.length > 0 && findings.every(({ source }) => source === 'advice'),
      )
      .flatMap((own) => (own.objects.length > 5 ? [own, own, own] : [own]))
      .map((own) => ({ bench, own })),
  );

  const totals = new Map([
    ['refused', 0],
    ['broken', 0],
    ['remembered', 0],
  ]);
  for (let index = 0; index < count; index++) {
    const random = new Random(seed, index);
    const { bench, own } = random.pick(choices);
    const workloads = own.objects.filter(({ identity }) =>
      /Deployment|StatefulSet|DaemonSet|Job/.test(identity.kind),
    );
    const object = random.pick(
      workloads.length > 0 && random.percent(50) ? workloads : own.objects,
    );
    const { name, intent } = randomEdit(random, object.value ?? {});
    const { refused, broken, isUndoneByStranger, edited } = tryEdit(bench, own, object, intent);
    const kind = refused
      ? 'refused'
      : broken
        ? 'broken'
        : isUndoneByStranger
          ? 'kept'
          : 'remembered';
    addTo(totals, kind, 1);
    if (!refused && !broken && !values.verbose) continue;
    console.log(
      `${index} ${kind}: ${name}, ${object.identity.kind} in ${own.target.id}: ${JSON.stringify(intent).slice(0, 200)}\n  ${refused ?? broken ?? ''}`,
    );
    printChanges(bench.files, edited);
  }
  const [refused = 0, broken = 0, remembered = 0] = totals.values();
  console.log(
    `Seed ${seed}: of ${count} edits, ${broken} break a promise and ${refused} are refused.`,
  );
  console.log(`After a reload, putting the value back would leave other text in ${remembered}.`);
  if (broken > 0 || refused > count * MOST_REFUSED) process.exitCode = 1;
}
