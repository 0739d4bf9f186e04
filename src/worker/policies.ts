import { type Policy, readPolicy } from '../core/admission/override-policies/policy.ts';
import type { Author } from '../core/base/author.ts';
import type { Finding } from '../core/base/finding.ts';
import type { Intent } from '../core/base/intent.ts';
import { clone, deepEqual, isObject, type JsonObject, valueAt } from '../core/base/json.ts';
import type { AnalyzedDocument } from '../core/pipeline/analysis.ts';
import { builtInSchema } from '../core/schema/built-in.ts';
import { shapeAt } from '../core/schema/shape.ts';
import { type Change, changesBetween } from '../core/update/changes.ts';
import type { Review, Watcher } from '../core/update/try-out.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { QueryContext } from './queries.ts';

/** Further objects are only counted. */
const MOST_LISTED = 25;
export const POD = { shape: builtInSchema.shape('Pod') };

interface Named {
  id: ObjectId;
  title: string;
}

/** What one rule does to one object, or to a workload's pods. */
export interface Effect extends Named {
  changes: Change[];
  /** What the rule brings about, or could not be checked. */
  findings: Pick<Finding, 'source' | 'reason' | 'message'>[];
}

export interface Sample<T> {
  listed: T[];
  total: number;
}

export interface PolicyEffects {
  id: ObjectId | undefined;
  /** For each rule. Absent while the cluster would refuse the policy. */
  rules?: Sample<Effect>[];
  /** Objects that match but lack the webhook's label, with the edits that add it. */
  unseen: Sample<Named & { intents: Intent[] }>;
}

export function collect<T>(sample: Sample<T> | undefined, describe: () => T): void {
  if (sample && sample.total++ < MOST_LISTED) sample.listed.push(describe());
}

function ruleIndex({ rules }: Policy, by: Author | string | undefined): number {
  const place = typeof by === 'object' ? by.place : undefined;
  const inRule = place && { ...place, path: place.path.slice(0, 3) };
  return rules.findIndex(({ author }) => deepEqual(author.place, inRule));
}

export type BeforeAndAfter = Record<'before' | 'after', JsonObject>;

/** Keeps the object as it was before and after each of a policy's rules. */
function record(policy: Policy) {
  const runs = new Map<number, BeforeAndAfter>();
  let before: JsonObject = {};
  const watch: Watcher = (origin, object) => {
    if (!isObject(object)) return;
    const [index, after] = [ruleIndex(policy, origin), clone(object)];
    if (index >= 0) runs.set(index, { before, after });
    before = after;
  };
  return { runs, watch };
}

/** Without what the server drops again. */
export function keptChanges(run: BeforeAndAfter | undefined, { shape, stored }: Partial<Review>) {
  const { before = {}, after = {} } = run ?? {};
  return changesBetween({ before, after, written: after, last: before }, shape).filter(
    ({ intent: { path } }) => shapeAt(shape, path) ?? valueAt(stored, path) !== undefined,
  );
}

const maySelect = ({ selectors }: Policy, wanted: string) =>
  selectors.length === 0 || selectors.some(({ kind }) => kind === wanted);

function labelIntents(
  policy: Policy,
  { kind }: AnalyzedDocument,
  { findings, remarks }: Review,
): Intent[] {
  const isUnseen = ({ reason }: Finding) => reason === 'PolicyWebhookLabel';
  if (!remarks?.some(({ about, finding }) => about === policy.written && isUnseen(finding)))
    return [];
  return findings
    .filter(
      (finding) =>
        isUnseen(finding) && maySelect(policy, finding.path[0] === 'metadata' ? kind : 'Pod'),
    )
    .flatMap(({ fixes }) => fixes?.[0]?.intents ?? []);
}

export async function policyEffects(
  context: QueryContext,
  id: ObjectId | undefined,
): Promise<PolicyEffects> {
  const own = id && (await context.documentOf(id))?.written;
  const policy = own && readPolicy(own, context.workspace.settings.policyScope);
  const unseen: PolicyEffects['unseen'] = { listed: [], total: 0 };
  if (!policy) return { id, unseen };
  const rules = policy.rules.map((): Sample<Effect> => ({ listed: [], total: 0 }));
  const tryOut = await context.tryOut();
  const { documents } = await context.analyzed();

  documents.forEach((document) => {
    const { id: at, target, kind, name, written, baseline } = document;
    const followsPod = document.pod !== undefined && maySelect(policy, 'Pod');
    if (target !== context.target || !written || !(followsPod || maySelect(policy, kind))) return;
    const [object, pod] = [record(policy), record(policy)];
    const review = tryOut(written, baseline, undefined, { step: object.watch, podStep: pod.watch });
    const named = { id: at, title: `${kind} ${name}` };
    const intents = labelIntents(policy, document, review);
    if (intents.length > 0) collect(unseen, () => ({ ...named, intents }));

    rules.forEach((sample, index) => {
      const findings = review.findings
        .filter(
          ({ by, reason }) => reason !== 'PolicyWebhookLabel' && ruleIndex(policy, by) === index,
        )
        .map(({ source, reason, message }) => ({ source, reason, message }));
      const [onObject, onPod] = [object.runs.get(index), pod.runs.get(index)];
      if (onObject || (!onPod && findings.length > 0)) {
        collect(sample, () => ({ ...named, changes: keptChanges(onObject, review), findings }));
      }
      if (!onPod) return;
      const ofPods = {
        id: at,
        title: `Pods of ${named.title}`,
        findings: onObject ? [] : findings,
      };
      collect(sample, () => ({ ...ofPods, changes: keptChanges(onPod, POD) }));
    });
  });
  return { id, rules, unseen };
}
