import fs from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { JsonObject } from '../../../../src/core/base/json.ts';
import { analyze, place, readCluster } from '../../../../src/core/index.ts';
import type { Scenario } from './scenario.ts';

const ANSWERS_FILE = new URL('answers.jsonl.gz', import.meta.url);

export interface Answer {
  /** The cluster before the last manifests were applied. */
  snapshot: JsonObject[];
  /** A line for each pod once all has settled, and again after the outage. */
  applied: string[];
  afterOutage: string[];
}

interface Played {
  seed: number;
  index: number;
  attempt: number;
  /** Text, where the play failed. */
  answer: Answer | string;
}

export const readRecording = () =>
  String(gunzipSync(fs.readFileSync(ANSWERS_FILE)))
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Played);

export function writeRecording(plays: readonly Played[]): void {
  const lines = plays
    .toSorted((a, b) => a.index - b.index)
    .map((one) => `${JSON.stringify(one)}\n`);
  fs.writeFileSync(ANSWERS_FILE, gzipSync(lines.join('')));
}

export interface PodOutcome {
  workload: string;
  /** Only where it tells the pod from others: it ran before, or it is numbered. */
  name?: string;
  isNew: boolean;
  isOutdated: boolean;
  node?: string;
  isReady: boolean;
  isDeleted: boolean;
}

export function lineOf({
  workload,
  name,
  node,
  isNew,
  isOutdated,
  isReady,
  isDeleted,
}: PodOutcome) {
  const state = isDeleted ? 'terminating' : isReady ? 'ready' : 'waiting';
  return [
    name ?? workload,
    isNew ? 'new' : 'kept',
    isOutdated ? 'old' : 'latest',
    node ?? 'Pending',
    state,
  ].join(' ');
}

/** How our placement differs from what the controllers and the scheduler did, if it does. */
export async function disagreement(scenario: Scenario, answer: Answer) {
  const cluster = readCluster(
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items: answer.snapshot }),
  );
  const { documents } = await analyze(
    scenario.applied.map((one) => JSON.stringify(one)).join('\n---\n'),
  );
  const hadNode = new Set(
    cluster.pods?.flatMap(({ facts = [], nodes }) =>
      facts.filter((_, i) => nodes[i]).map(({ name }) => name),
    ),
  );

  for (const [down, theirs] of [
    [[], answer.applied],
    [scenario.down, answer.afterOutage],
  ] as const) {
    const { pods, workloads, nodes } = place(documents, cluster, down);
    const ours = pods
      .filter(({ isGone }) => !isGone)
      .map(({ workload, name, node = -1, status, isNew, isOutdated }) => {
        const isKept = !isNew && hadNode.has(name);
        return lineOf({
          workload: workloads[workload]?.name ?? '',
          name: isKept || workloads[workload]?.kind === 'StatefulSet' ? name : undefined,
          node: nodes[node]?.name,
          isNew: !isKept,
          isOutdated,
          isReady: status === 'running',
          isDeleted: !['running', 'unready', 'blocked', 'stranded', 'pending'].includes(status),
        });
      })
      .sort();
    if (isDeepStrictEqual(ours, theirs)) continue;
    return `${down.length > 0 ? 'after the outage' : 'after applying'}\n  theirs: ${theirs.join(', ')}\n  ours:   ${ours.join(', ')}`;
  }
  return undefined;
}
