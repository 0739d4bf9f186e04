import type { Finding, Fix } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
import { type JsonObject, own, stringOf } from '../base/json.ts';
import { formatPath } from '../base/path.ts';
import { listOf, quoted } from '../base/wording.ts';
import type { KindId, Schema } from '../schema/table.ts';
import { explainUnservedKind, successorOf } from '../schema/unserved-kind.ts';
import { autoscalerMetrics, autoscalerTarget, firstBetaAutoscaler } from './autoscaler.ts';
import { event, priorityLevel, signingRequest, webhooks } from './control-plane.ts';
import { definition } from './definition.ts';
import { endpointSlice, ingress } from './network.ts';
import { type Migration, Plan } from './plan.ts';
import * as workloads from './workloads.ts';

/** By `apiVersion Kind`, or by kind for all its old versions. The other kinds kept their fields. */
const MIGRATIONS: Readonly<Record<string, Migration>> = {
  'extensions/v1beta1 Deployment': workloads.extensionsDeployment,
  'extensions/v1beta1 DaemonSet': workloads.extensionsDaemonSet,
  'extensions/v1beta1 ReplicaSet': workloads.fromPodLabels,
  'apps/v1beta1 Deployment': workloads.betaDeployment,
  'apps/v1beta1 StatefulSet': workloads.betaStatefulSet,
  'batch/v2alpha1 CronJob': workloads.alphaCronJob,
  'autoscaling/v2beta1 HorizontalPodAutoscaler': firstBetaAutoscaler,
  'autoscaling/v2beta2 HorizontalPodAutoscaler': autoscalerTarget,
  CertificateSigningRequest: signingRequest,
  CustomResourceDefinition: definition,
  EndpointSlice: endpointSlice,
  Event: event,
  Ingress: ingress,
  MutatingWebhookConfiguration: webhooks,
  PodDisruptionBudget: workloads.disruptionBudget,
  PriorityLevelConfiguration: priorityLevel,
  ValidatingWebhookConfiguration: webhooks,
};

function fixesFor({ changes, keeping, doubts, preferred }: Plan, successor: string): Fix[] {
  const title = `Migrate to ${successor}`;
  const faithful: Intent[] = [...changes, ...keeping];
  const fixes: Fix[] = [{ title, safe: doubts.size === 0, intents: faithful }];
  if (keeping.length > 0) {
    fixes.push({ title: `${title}, with its new defaults`, safe: false, intents: changes });
  }
  if (preferred) {
    const intents = [...faithful, ...preferred.intents];
    fixes.push({ title: `${title}, ${preferred.title}`, safe: false, intents });
  }
  return fixes;
}

/** For an object in a version that is gone: the refusal, with fixes that rewrite it for its successor. */
export function explainRemoved(
  id: KindId,
  object: JsonObject,
  schema: Schema,
): Finding | undefined {
  const finding = explainUnservedKind(id, schema);
  const successor = successorOf(id, schema);
  if (finding.reason !== 'RemovedApiVersion' || !successor) return undefined;

  const plan = new Plan(object);
  plan.set(['apiVersion'], successor);
  (own(MIGRATIONS, `${id.apiVersion} ${id.kind}`) ?? own(MIGRATIONS, id.kind))?.(plan);
  const sentences = [finding.message, ...plan.doubts];
  if (plan.differences.size > 0) {
    sentences.push(`Migrating keeps the old behaviour of ${listOf([...plan.differences], 'and')}.`);
  }
  return { ...finding, message: sentences.join(' '), fixes: fixesFor(plan, successor) };
}

/** By today's `apiVersion Kind`. These leave alone what is already written in today's way. */
const FROM_OLD_FIELDS: Readonly<Record<string, Migration>> = {
  'apiextensions.k8s.io/v1 CustomResourceDefinition': definition,
  'autoscaling/v2 HorizontalPodAutoscaler': autoscalerMetrics,
  'discovery.k8s.io/v1 EndpointSlice': endpointSlice,
  'flowcontrol.apiserver.k8s.io/v1 PriorityLevelConfiguration': priorityLevel,
  'networking.k8s.io/v1 Ingress': ingress,
};

/** For an object of which only the apiVersion was changed: one problem, with a fix for all its old fields. */
export function explainOldFields(findings: Finding[], object: JsonObject): Finding[] {
  const apiVersion = stringOf(object.apiVersion);
  const plan = new Plan(object);
  own(FROM_OLD_FIELDS, `${apiVersion} ${stringOf(object.kind)}`)?.(plan);
  const intents = plan.changes.filter(({ path }) => path[0] !== 'status');
  const taken = new Set(intents.flatMap(({ op, path }) => (op === 'set' ? [] : formatPath(path))));
  const isOld = ({ reason, path }: Finding) =>
    reason === 'UnknownField' &&
    path.some((_key, i) => taken.has(formatPath(path.slice(0, i + 1))));
  const overwrites = (intent: Intent) =>
    (intent.op === 'move' && plan.has(intent.to)) ||
    (intent.op === 'rename' && plan.has(intent.path.with(-1, intent.key)));
  const first = findings.find(isOld);
  if (!first || intents.some(overwrites)) return findings;

  const key = quoted(String(first.path.at(-1)));
  const message = [
    `${key} is from an older version. ${apiVersion} writes this differently.`,
    ...plan.doubts,
  ].join(' ');
  const fixes = [{ title: `Rewrite for ${apiVersion}`, safe: plan.doubts.size === 0, intents }];
  return findings.map((finding) => {
    if (finding === first) return { ...finding, message, fixes };
    return isOld(finding) ? { ...finding, echoOf: first.path, fixes: undefined } : finding;
  });
}
