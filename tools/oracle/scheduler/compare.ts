import { isDeepStrictEqual } from 'node:util';
import { analyze, place, readCluster } from '../../../src/core/index.ts';
import { namespaceObjects, podOf, type Scenario, SERVICE } from './scenario.ts';

export const ANSWERS_FILE = new URL('answers.jsonl', import.meta.url);

/** One pod's total score on each node, or null where it does not fit. A lone fit is not scored, and reads 0. */
export type Totals = (number | null)[];

/** By workload and replica, up to the first replica that fits nowhere. */
export type Answer = Totals[][];

/** The first of the top-scored nodes, or -1. */
export function firstBest(totals: Totals): number {
  return totals.indexOf(Math.max(...totals.map((total) => total ?? -1)));
}

function manifestOf({ kind, replicas, template }: Scenario['workloads'][number]) {
  const { namespace, labels } = template.metadata;
  const isJob = kind === 'Job';
  const pod = {
    metadata: { labels },
    spec: { ...template.spec, restartPolicy: isJob ? 'Never' : 'Always' },
  };
  const spec = isJob
    ? { parallelism: replicas }
    : { replicas, selector: { matchLabels: { app: labels.app } } };
  const metadata = { name: labels.app, namespace };
  return {
    apiVersion: isJob ? 'batch/v1' : 'apps/v1',
    kind,
    metadata,
    spec: { ...spec, template: pod },
  };
}

const asText = (objects: object[]) => objects.map((one) => JSON.stringify(one)).join('\n---\n');

/** How our placement differs from the scheduler's answer, if it does. */
export async function disagreement(
  scenario: Scenario,
  answer: Answer,
): Promise<string | undefined> {
  const running = scenario.running.map((pod, index) => podOf(pod, `running-${index}`, pod.node));
  const cluster = readCluster(asText([...namespaceObjects(), ...scenario.nodes, ...running]));
  const asked = scenario.workloads.slice(0, answer.length).map(manifestOf);
  const placement = place(
    (await analyze(asText([...asked, SERVICE]), { defaultAdmission: false })).documents,
    cluster,
  );

  for (const [workload, replicas] of answer.entries()) {
    for (const [replica, theirs] of replicas.entries()) {
      const verdicts = placement.explain(workload, replica);
      const isScored = verdicts.filter(({ total }) => total !== undefined).length > 1;
      const ours = verdicts.map(({ total }) => (total === undefined ? null : isScored ? total : 0));
      const chosen = placement.workloads[workload]?.nodes[replica] ?? -1;
      if (isDeepStrictEqual(ours, theirs) && chosen === firstBest(theirs)) continue;
      return `workload ${workload}, replica ${replica}: ${JSON.stringify({ theirs, ours, chosen })}`;
    }
  }
  return undefined;
}
