import { randomInt } from 'node:crypto';
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { parse } from 'yaml';
import { Random } from '../fuzz/random.ts';
import { randomChart } from './random-charts.ts';
import { randomTemplate } from './random-templates.ts';
import { askHelm, type ChartTexts } from './real-helm.ts';
import { ANSWERS_FILE, chartFor, ourAnswer, outputsIn, readLines, type Trial } from './trial.ts';

const OPTIONS = {
  seed: { type: 'string' },
  count: { type: 'string', default: '2000' },
  record: { type: 'boolean' },
} as const;

const BATCH = 100;
const TEMPLATES_PER_CHART = 20;

/** One failure hides the other answers, so a batch that fails is halved. */
function askAbout(templates: readonly string[]): Trial[] {
  const printed = askHelm(chartFor(templates));
  const half = Math.ceil(templates.length / 2);
  if (printed === null && templates.length > 1)
    return [templates.slice(0, half), templates.slice(half)].flatMap(askAbout);
  const outputs = outputsIn(printed ?? '');
  return templates.map((input, index) => ({ input, answer: outputs[index] ?? null }));
}

function askAboutTemplates(templates: readonly string[]): Trial[] {
  const failing = new Set(templates.filter((text) => ourAnswer(text) === null));
  const others = templates.filter((text) => !failing.has(text));
  const batches = Array.from({ length: Math.ceil(others.length / BATCH) }, (_none, index) =>
    others.slice(index * BATCH, (index + 1) * BATCH),
  );
  return [...batches, ...Array.from(failing, (text) => [text])].flatMap(askAbout);
}

function writtenCharts(): ChartTexts[] {
  const charts: Record<string, ChartTexts> = parse(
    fs.readFileSync(new URL('charts.yaml', import.meta.url), 'utf8'),
  );
  return Object.values(charts).map((texts) => ({
    'Chart.yaml': 'apiVersion: v2\nname: a\nversion: 1.0.0\n',
    ...texts,
  }));
}

/** Puts the written templates and charts, and seeded ones, to the real Helm. */
export async function helm(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: OPTIONS });
  const [seed, count] = [Number(values.seed ?? randomInt(1_000_000)), Number(values.count)];
  const seeded = <T>(length: number, make: (random: Random, index: number) => T) =>
    Array.from({ length }, (_none, index) => make(new Random(seed, index), index));
  const charts = [...writtenCharts(), ...seeded(count / TEMPLATES_PER_CHART, randomChart)];
  const trials = [
    ...askAboutTemplates([...readLines('templates.txt'), ...seeded(count, randomTemplate)]),
    ...charts.map((input) => ({ input, answer: askHelm(input) })),
  ];

  const differing = trials
    .map((trial) => ({ ...trial, ours: ourAnswer(trial.input) }))
    .filter(({ answer, ours }) => answer !== ours);
  for (const { input, answer, ours } of differing) {
    console.log(
      `${JSON.stringify(input)}\n  Helm: ${JSON.stringify(answer)}\n  ours: ${JSON.stringify(ours)}`,
    );
  }
  if (values.record)
    fs.writeFileSync(ANSWERS_FILE, trials.map((trial) => `${JSON.stringify(trial)}\n`).join(''));
  const failures = trials.filter(({ answer }) => answer === null).length;
  console.log(
    `Seed ${seed}: ${trials.length - differing.length} of ${trials.length} agree. Helm fails on ${failures}.`,
  );
  if (differing.length > 0) process.exitCode = 1;
}
