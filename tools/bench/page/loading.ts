import assert from 'node:assert/strict';
import { median, type Row } from '../measure.ts';
import { type Lab, openLab } from './browser.ts';
import type { Link, Side } from './site.ts';

const VISITS = 5;
const SLOW: Link = { bitsPerSecond: 10_000_000, roundTripMs: 20 };
/** For counting bytes: what the verdict sets off cannot arrive before it, even on a busy machine. */
const DISTANT: Link = { bitsPerSecond: 1_000_000_000, roundTripMs: 1000 };

async function firstVisit(lab: Lab, side: Side) {
  const page = await lab.visit(side);
  const { origin, loaded } = await page.evaluate(async () => ({
    origin: performance.timeOrigin,
    loaded: await Promise.all(window.stopwatch.loaded),
  }));
  await page.close();
  const [verdict, editor] = loaded;
  assert(verdict && editor);
  const before = lab.site.delivered.filter(
    ({ at }) => at >= origin && at <= origin + verdict.inDocument,
  );
  const kilobytes = before.reduce((sum, { bytes }) => sum + bytes, 0) / 1000;
  return { verdict: verdict.painted, editor: editor.painted, kilobytes };
}

type Visit = Awaited<ReturnType<typeof firstVisit>>;

async function compareVisits(rounds: number, link?: Link) {
  const lab = await openLab(link);
  const visits: Record<Side, Visit[]> = { ours: [], peer: [] };
  for (let round = 0; round < rounds; round++) {
    for (const side of ['ours', 'peer'] as const) visits[side].push(await firstVisit(lab, side));
  }
  await lab.close();
  return (key: keyof Visit) => ({
    ours: median(visits.ours.map((visit) => visit[key])),
    other: { name: 'monaco-yaml', value: median(visits.peer.map((visit) => visit[key])) },
  });
}

export async function* loadingRows(): AsyncIterable<Row> {
  for (const link of [undefined, SLOW]) {
    const name = link ? 'at 10 Mbit/s' : 'unthrottled';
    const figures = await compareVisits(VISITS, link);
    const target = { ahead: 2 };
    yield { measure: `Cold load to first verdict, ${name}`, ...figures('verdict'), target };
    yield {
      measure: `Cold load to the editor, ${name}`,
      ...figures('editor'),
      target: { ahead: 1 },
    };
  }
  const figures = await compareVisits(1, DISTANT);
  yield {
    measure: 'Loaded before the first verdict, gzipped',
    unit: 'kB',
    ...figures('kilobytes'),
    target: { atMost: 300 },
  };
}
