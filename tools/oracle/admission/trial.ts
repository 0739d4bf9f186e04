import { hash } from 'node:crypto';
import { type JsonObject, valueAt } from '../../../src/core/base/json.ts';
import { createAnalyzer } from '../../../src/core/index.ts';
import { identityOf } from '../../../src/core/schema/identity.ts';
import { SERVICE_RANGE } from '../control-plane.ts';
import { toJson } from '../manifests.ts';
import { isAccepted, ourVerdict, type Verdict } from '../verdict.ts';
import type { Scenario, Submission } from './scenario.ts';

export const ANSWERS_FILE = new URL('answers.json', import.meta.url);
export const RECORDED = { seed: 1, objects: 20, workloads: 15 };

const analyzer = createAnalyzer({ client: 'http' });
const fileOf = (name: string, objects: readonly JsonObject[]) => ({
  name,
  text: objects.map((object) => toJson(object)).join('\n---\n'),
});

/** The token's volume has a random name. */
export function comparable(verdict: Verdict): Verdict {
  const stored = Object.entries(verdict.stored).map(([path, value]) => [
    path,
    typeof value === 'string' ? value.replace(/^(kube-api-access-)\w{5}$/, '$1') : value,
  ]);
  return { ...verdict, stored: Object.fromEntries(stored) as Verdict['stored'] };
}

export async function askCore(scenario: Scenario, submission: Submission) {
  const { manifest, previous } = submission;
  const { classes, policies, rules } = scenario;
  const existing = scenario.existing.filter((object) => object !== previous);
  const context = fileOf('context', [...classes, ...policies, ...rules, ...existing]);
  const { documents } = await analyzer.analyze([context, fileOf('sent', [manifest])], {
    serviceRanges: [SERVICE_RANGE],
    baselines: previous && [toJson(previous)],
    update: 'replace',
    gates: { MutatingAdmissionPolicy: true },
  });
  const document = documents.at(-1);
  if (!document) throw new Error('The core found no object.');
  return comparable(ourVerdict(document));
}

/** Short enough to keep: the decision, and a hash of the warnings' number and the stored object. */
export function digestOf(verdict: Verdict): string {
  if (!isAccepted(verdict)) return 'refused';
  const leaves = Object.entries(verdict.stored).sort(([a], [b]) => (a < b ? -1 : 1));
  return hash('sha1', toJson([verdict.warnings.length, leaves])).slice(0, 6);
}

export const isWorkload = ({ kind }: JsonObject) => kind !== 'HorizontalPodAutoscaler';

/** How many pods its controller tries to create, on a cluster of one node. */
export function wantedPods(workload: JsonObject, { existing }: Scenario): number {
  const numberIn = (object: JsonObject | undefined, key: string) =>
    valueAt(object, ['spec', key]) as number | undefined;
  const { name } = identityOf(workload);
  const autoscaler = existing.find((one) => !isWorkload(one) && identityOf(one).name === name);
  const atOnce = numberIn(workload, 'replicas') ?? numberIn(workload, 'parallelism') ?? 1;
  const needed = Math.min(atOnce, numberIn(workload, 'completions') ?? Infinity);
  return Math.max(needed, numberIn(autoscaler, 'minReplicas') ?? 0);
}

export async function ourPodCounts(scenario: Scenario): Promise<number[]> {
  const { classes, rules, existing } = scenario;
  const files = [fileOf('context', [...classes, ...rules]), fileOf('sent', existing)];
  const { documents } = await analyzer.analyze(files);
  return documents.flatMap(({ file, written = {}, verdict, podsRefused, podsThatFit }) => {
    if (file !== 'sent' || !isWorkload(written)) return [];
    return (
      podsThatFit ?? (verdict === 'rejected' || podsRefused ? 0 : wantedPods(written, scenario))
    );
  });
}
