import type { Finding } from '../core/base/finding.ts';
import { clone, isObject, type JsonObject, stringAt } from '../core/base/json.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { Review, Watcher } from '../core/update/try-out.ts';
import {
  type BeforeAndAfter,
  collect,
  type Effect,
  keptChanges,
  POD,
  type Sample,
} from './policies.ts';
import type { QueryContext } from './queries.ts';

export interface AdmissionMatches {
  id: ObjectId | undefined;
  /** Absent while the cluster would refuse the policy. */
  sample?: Sample<Effect>;
  isBound?: boolean;
}

/** Keeps the object as it was before and after each step of one author. */
function record(label: string) {
  const runs: BeforeAndAfter[] = [];
  let before: JsonObject = {};
  const watch: Watcher = (origin, object) => {
    if (!isObject(object)) return;
    const after = clone(object);
    if (typeof origin === 'object' && origin.label === label) runs.push({ before, after });
    before = after;
  };
  const changes = (review: Partial<Review>) => runs.flatMap((run) => keptChanges(run, review));
  return { runs, watch, changes };
}

/** The objects that a validating or mutating admission policy matches, each with its result. */
export async function admissionMatches(
  context: QueryContext,
  id: ObjectId | undefined,
): Promise<AdmissionMatches> {
  const policy = id && (await context.documentOf(id));
  if (!policy || policy.verdict === 'rejected') return { id };
  const tryOut = await context.tryOut();
  const documents = (await context.analyzed()).documents.filter(
    ({ target }) => target === context.target,
  );
  const bindings = documents.filter(
    ({ kind, written }) =>
      kind === `${policy.kind}Binding` && stringAt(written, ['spec', 'policyName']) === policy.name,
  );
  const [label = '', ...bound] = [policy, ...bindings].map(({ kind, name }) => `${kind} ${name}`);
  const isIts = ({ by }: Finding) => by && (by.label === label || bound.includes(by.label));

  const effects: Effect[] = [];
  for (const { id: at, kind, name, written, baseline } of documents) {
    if (!written) continue;
    const [object, pod] = [record(label), record(label)];
    const review = tryOut(written, baseline, undefined, { step: object.watch, podStep: pod.watch });
    const isOwn = object.runs.length > 0;
    if (!isOwn && pod.runs.length === 0) continue;
    effects.push({
      id: at,
      title: `${isOwn ? '' : 'Pods of '}${kind} ${name}`,
      changes: [...object.changes(review), ...pod.changes(POD)],
      findings: review.findings
        .filter(isIts)
        .map(({ source, reason, message }) => ({ source, reason, message })),
    });
  }
  // Only the first few are listed, and those that pass say least.
  const weightOf = ({ findings, changes }: Effect) =>
    findings.length > 0 ? 2 : Math.sign(changes.length);
  const sample: Sample<Effect> = { listed: [], total: 0 };
  for (const effect of effects.sort((a, b) => weightOf(b) - weightOf(a)))
    collect(sample, () => effect);
  return { id, sample, isBound: bindings.length > 0 };
}
