// Compares the YAML reader with real kubectl on seeded inputs.
import { spawnSync } from 'node:child_process';
import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import process from 'node:process';
import { parseArgs } from 'node:util';
import fc from 'fast-check';
import { deepEqual, type Json, type JsonObject, stringAt } from '../../src/core/base/json.ts';
import { DEFAULT_VERSION } from '../../src/core/base/versions.ts';
import { readDocument } from '../../src/core/yaml/read.ts';
import { splitDocuments } from '../../src/core/yaml/split.ts';
import { installRelease } from './control-plane.ts';
import { asSaved, damaged, soup, styledMap } from './reader-inputs.ts';

// `kubectl annotate --local` prints what it read, with no server, and would add empty annotations.
const HEAD = 'apiVersion: v1\nkind: Probe\nmetadata: {annotations: {}}\n';
const BATCH = 500;

const body = fc.oneof(
  styledMap(true),
  damaged(styledMap(true)),
  damaged(styledMap(true)),
  soup.map((text) => `value: ${text}`),
  soup.map((text) => `value: [${text}]`),
  soup.map((text) => `${text}: value`),
);
const yaml = body.map((text) => HEAD + text);
const json = styledMap(false).map((text) => {
  const value = readDocument(HEAD + text).objects[0]?.value;
  return JSON.stringify(
    value,
    (_key, child: unknown) => (typeof child === 'bigint' ? Number(child) : child),
    1,
  );
});
const glue = fc.constantFrom(
  '\n---\n',
  '\n--- # next\n',
  '\n...\n',
  '\n...\n---\n',
  '\n---\n---\n',
  '\n',
  '\n--- x\n',
);
const several = fc
  .tuple(fc.oneof(yaml, json), glue, fc.oneof(yaml, json))
  .map((parts) => parts.join(''));
const ENDED = [
  '# flow\n{apiVersion: v1, kind: Probe, metadata: {annotations: {}}}',
  '# lines\n{apiVersion: v1,\nkind: Probe, metadata: {annotations: {}}}',
  HEAD.replace(/^(?=.)/gm, '  '),
  `${HEAD}...`,
];
const trailed = fc.tuple(fc.constantFrom(...ENDED), soup).map((parts) => parts.join(''));
const files = asSaved(
  fc.oneof(
    { weight: 8, arbitrary: yaml },
    { weight: 1, arbitrary: damaged(json) },
    { weight: 1, arbitrary: several },
    { weight: 1, arbitrary: trailed },
  ),
);

/** The objects before the first fault, and whether there was one. */
interface Reading {
  objects: Json[];
  failed: boolean;
}

const isProbe = (object: JsonObject) =>
  object.apiVersion === 'v1' &&
  object.kind === 'Probe' &&
  deepEqual(object.metadata, { annotations: {} });

/** Nothing if a slip has hit what identifies an object, which is the schema's business. */
function ourReading(text: string): Reading | undefined {
  const objects: JsonObject[] = [];
  for (const { start, end } of splitDocuments(text)) {
    const read = readDocument(text.slice(start, end));
    if (read.findings.some(({ source }) => source === 'error')) return { objects, failed: true };
    if (!read.objects.every(({ value }) => isProbe(value))) return undefined;
    objects.push(...read.objects.map(({ value }) => value));
  }
  return { objects, failed: false };
}

/** One run of kubectl for many files. A marker file after each input tells where its objects end. */
function kubectlReadings(kubectl: string, inputs: string[]): Reading[] {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'reader-'));
  const nameOf = (index: number) => `input-${String(index).padStart(6, '0')}`;
  inputs.forEach((text, index) => {
    fs.writeFileSync(path.join(folder, `${nameOf(index)}.a.yaml`), text);
    fs.writeFileSync(
      path.join(folder, `${nameOf(index)}.b.yaml`),
      'apiVersion: v1\nkind: Marker\n',
    );
  });
  const args = ['annotate', '--local', '--filename', folder, '--output', 'json', 'absent-'];
  const { stdout, stderr, error } = spawnSync(kubectl, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
    env: { KUBECONFIG: os.devNull },
  });
  fs.rmSync(folder, { recursive: true });
  if (error) throw error;

  const readings: Reading[] = [];
  let objects: Json[] = [];
  for (const printed of stdout.split(/(?<=^\}\n)/m)) {
    const value = readDocument(printed).roots[0]?.node.value ?? null;
    if (stringAt(value, ['kind']) !== 'Marker') objects.push(value);
    else {
      readings.push({ objects, failed: stderr.includes(nameOf(readings.length)) });
      objects = [];
    }
  }
  if (readings.length !== inputs.length)
    throw new Error(`kubectl stopped early:\n${stderr.slice(-2000)}`);
  return readings;
}

function agree(ours: Reading, theirs: Reading): boolean {
  return ours.failed ? theirs.failed : deepEqual(ours, theirs);
}

const show = (value: unknown) =>
  JSON.stringify(value, (_key, child: unknown) =>
    typeof child === 'bigint' ? `${child}n` : child,
  );

export async function compareReader(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      count: { type: 'string', default: '5000' },
      seed: { type: 'string', default: String(randomInt(2 ** 31)) },
      show: { type: 'string', default: '10' },
    },
  });
  const kubectl = path.join(installRelease(DEFAULT_VERSION), 'kubectl');
  const sampled = fc.sample(files, {
    seed: Number(values.seed),
    numRuns: Number(values.count),
    unbiased: true,
  });
  const trials = [...new Set(sampled)].flatMap((text) => {
    const ours = ourReading(text);
    return ours ? { text, ours } : [];
  });

  const disagreements = [];
  for (let start = 0; start < trials.length; start += BATCH) {
    const batch = trials.slice(start, start + BATCH);
    const readings = kubectlReadings(
      kubectl,
      batch.map(({ text }) => text),
    );
    for (const [index, trial] of batch.entries()) {
      const theirs = readings[index];
      if (theirs && !agree(trial.ours, theirs)) disagreements.push({ ...trial, theirs });
    }
  }
  disagreements.sort((a, b) => a.text.length - b.text.length);
  for (const { text, ours, theirs } of disagreements.slice(0, Number(values.show))) {
    console.log(`${show(text)}\n  ours:    ${show(ours)}\n  kubectl: ${show(theirs)}`);
  }
  const refused = trials.filter(({ ours }) => ours.failed).length;
  console.log(
    `Seed ${values.seed}: ${disagreements.length} of ${trials.length} inputs disagree; ${refused} are unreadable.`,
  );
  if (disagreements.length > 0) process.exitCode = 1;
}
