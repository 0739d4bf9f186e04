import { setImmediate } from 'node:timers/promises';

/** One line of the result. Times are in milliseconds unless `unit` says otherwise. */
export interface Row {
  measure: string;
  ours: number;
  unit?: string;
  /** What ours is compared with. */
  other?: { name: string; value: number };
  /** `ahead`: the least that the other may be, in multiples of ours. `within`: the most that ours may be, in multiples of the other. */
  target?: { ahead?: number; within?: number; atMost?: number };
}

export type Section = () => AsyncIterable<Row>;

export function percentile(samples: readonly number[], percent: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(Math.floor((sorted.length * percent) / 100), sorted.length - 1)] ?? NaN;
}

export const median = (samples: readonly number[]) => percentile(samples, 50);

export async function timed(run: () => unknown): Promise<number> {
  const start = performance.now();
  await run();
  return performance.now() - start;
}

/** Runs the entrants in turn, so that a noisy moment hits all alike. The first third of the rounds warms up. */
export async function race<Name extends string>(
  rounds: number,
  entrants: Record<Name, (round: number) => unknown>,
): Promise<Record<Name, number>> {
  const runs = Object.entries<(round: number) => unknown>(entrants).map(([name, run]) => ({
    name,
    run,
    samples: new Array<number>(),
  }));
  for (let round = 0; round < rounds; round++) {
    for (const { run, samples } of runs) samples.push(await timed(() => run(round)));
  }
  const medians = runs.map(({ name, samples }) => [name, median(samples.slice(rounds / 3))]);
  return Object.fromEntries(medians) as Record<Name, number>;
}

export const medianTime = async (rounds: number, run: (round: number) => unknown) =>
  (await race(rounds, { run })).run;

export async function heapMegabytes(): Promise<number> {
  if (!gc) throw new Error('Run node with --expose-gc.');
  // Until the task ends, settled promises and weak references keep their values.
  await setImmediate();
  gc();
  return process.memoryUsage().heapUsed / 1e6;
}

/** What one run keeps. Small ones are measured several at a time, as the heap's size wavers. */
export async function megabytesOf(run: () => Promise<unknown>, runs: number): Promise<number> {
  const kept: unknown[] = [];
  for (let count = 0; count <= runs; count++) await run().then((result) => kept.push(result));
  const withThem = await heapMegabytes();
  // The latest result can stay reachable until another replaces it, so it is not counted.
  kept.splice(0, runs);
  return (withThem - (await heapMegabytes())) / runs;
}

const figure = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

export const TABLE_HEAD = '| Measure | Ours | Against | Ratio | Target |\n|---|---|---|---|---|';

export function formatRow({ measure, ours, unit = 'ms', other, target }: Row): string {
  const { ahead, within, atMost } = target ?? {};
  const lead = (other?.value ?? NaN) / ours;
  const goals = [
    ahead && { text: `${ahead}× ahead`, isMet: lead >= ahead },
    within && { text: `within ${within}×`, isMet: lead > 0 && 1 / lead <= within },
    atMost && { text: `${figure(atMost)} ${unit}`, isMet: ours <= atMost },
  ].filter((goal) => typeof goal === 'object');
  const cells = [
    measure,
    `${figure(ours)} ${unit}`,
    other ? `${other.name}: ${figure(other.value)} ${unit}` : '',
    other ? (within ? `${figure(1 / lead)}× as much` : `${figure(lead)}× ahead`) : '',
    goals.map(({ text, isMet }) => `${text}: ${isMet ? 'met' : '**missed**'}`).join('; '),
  ];
  return `| ${cells.join(' | ')} |`;
}
