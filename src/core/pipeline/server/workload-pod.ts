import { type Finding, isError } from '../../base/finding.ts';
import {
  isObject,
  itemsAt,
  type Json,
  type JsonObject,
  mapOf,
  stringAt,
  valueAt,
} from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import type { Step } from '../../origins/trace.ts';
import { generatedName } from '../../rules/metadata.ts';
import { identityOf } from '../../schema/identity.ts';
import { controllerLabels, traitsOf } from '../../schema/kinds.ts';
import { podTemplatePath, runsPods } from '../../schema/pod-template.ts';
import type { Traits } from '../../schema/traits.ts';
import type { Review } from '../../update/try-out.ts';
import type { Cluster } from './cluster.ts';
import { review } from './review.ts';

const POD_TEMPLATE = ['spec', 'template'];

/** The first pod gets a volume for each claim template, in place of any of that name. */
function volumesOf(workload: JsonObject, path: Path, owner: string): Json[] | undefined {
  const claims = new Map<string | undefined, Json>();
  for (const claim of itemsAt(workload, [...path.slice(0, -1), 'volumeClaimTemplates'])) {
    const name = stringAt(claim, ['metadata', 'name']);
    if (name)
      claims.set(name, { name, persistentVolumeClaim: { claimName: `${name}-${owner}-0` } });
  }
  const written = itemsAt(workload, [...path, 'spec', 'volumes']).map((volume) => {
    const name = stringAt(volume, ['name']);
    const claim = claims.get(name);
    claims.delete(name);
    return claim ?? volume;
  });
  return written.length + claims.size > 0 ? [...written, ...claims.values()] : undefined;
}

/** The Pod that a workload's controller would send, without the labels that differ from pod to pod. */
export function podOf(workload: JsonObject, path: Path): JsonObject {
  const template = (...keys: Path) => valueAt(workload, [...path, ...keys]);
  const name = stringAt(workload, ['metadata', 'name']) ?? 'pod';
  const added = controllerLabels(workload, { name, revision: generatedName('') });
  const metadata = {
    generateName: `${name}-`,
    namespace: stringAt(workload, ['metadata', 'namespace']),
    labels: { ...mapOf(template('metadata', 'labels')), ...added },
    annotations: template('metadata', 'annotations'),
    finalizers: template('metadata', 'finalizers'),
  };
  const spec = template('spec');
  const withVolumes = isObject(spec) ? { ...spec, volumes: volumesOf(workload, path, name) } : spec;
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec: withVolumes };
}

/** What happens to a pod later is no part of the server's answer for its workload, so it is advice. */
function asAdvice(finding: Finding, inTemplate: (path: Path) => Path, outcome: string): Finding {
  const isRefusal = isError(finding);
  const path = inTemplate(finding.path);
  return {
    ...finding,
    // With a rule that was not run, nobody can say what the pods will be.
    source: finding.source === 'unchecked' && finding.by ? 'unchecked' : 'advice',
    reason: isRefusal ? 'PodsRefused' : finding.reason,
    refusesPods: isRefusal,
    field: formatPath(path),
    path,
    echoOf: finding.echoOf && inTemplate(finding.echoOf),
    message: isRefusal ? `${finding.message} ${outcome}` : finding.message,
    fixes: finding.fixes?.map((fix) => ({
      ...fix,
      intents: fix.intents?.map((intent) =>
        intent.op === 'move'
          ? { ...intent, path: inTemplate(intent.path), to: inTemplate(intent.to) }
          : { ...intent, path: inTemplate(intent.path) },
      ),
    })),
  };
}

const refusalOf = (owner: JsonObject, made: string) =>
  `The ${identityOf(owner).kind} is accepted, but its ${made} will be refused.`;

/** A Deployment's ReplicaSet, which has the labels of the pods, or a CronJob's Job. */
function objectBetween(owner: JsonObject, through: NonNullable<Traits['through']>): JsonObject {
  const { apiVersion, kind, path } = through;
  const { namespace } = identityOf(owner);
  const { metadata, spec } = mapOf(valueAt(owner, path));
  const { annotations, labels } = mapOf(metadata);
  const own = { generateName: 'made-', namespace, annotations, labels };
  if (path.length > 0) return { apiVersion, kind, metadata: own, spec };
  const { replicas, selector, minReadySeconds, template } = mapOf(spec);
  return {
    apiVersion,
    kind,
    metadata: { ...own, labels: valueAt(podOf(owner, POD_TEMPLATE), ['metadata', 'labels']) },
    spec: { replicas, selector, minReadySeconds, template },
  };
}

/** Policies also see what a controller makes on the way to a pod, and a refusal there means no pods. */
function withObjectBetween(answer: Review, cluster: Cluster): Review {
  const { stored: owner, findings } = answer;
  const through = owner && traitsOf(owner)?.through;
  if (!through || findings.some(isError)) return answer;
  if (!cluster.plugins.some((one) => one.watches?.(through.plural, cluster.surroundings)))
    return answer;
  const told = new Set(findings.map(({ by }) => by?.label));
  const isNews = ({ by, source }: Finding) =>
    by?.type === 'admissionPolicy' &&
    (source === 'error' || (source === 'unchecked' && !told.has(by.label)));
  const inOwner = (path: Path) => [
    ...(through.path.length === 0 && path[1] === 'labels' ? POD_TEMPLATE : through.path),
    ...path,
  ];
  const advice = review({ written: objectBetween(owner, through), owner }, cluster, true)
    .findings.filter(isNews)
    .map((finding) => asAdvice(finding, inOwner, refusalOf(owner, `${through.kind}s`)));
  return { ...answer, findings: [...findings, ...advice] };
}

/** Follows a workload's pod through admission, where a plugin says that there is more to see. */
export function withPod(alone: Review, cluster: Cluster, step?: Step): Review {
  const answer = withObjectBetween(alone, cluster);
  const { stored: owner, findings } = answer;
  const { plugins, surroundings } = cluster;
  const root = owner && podTemplatePath(owner);
  if (!root || root.length === 0 || !isObject(valueAt(owner, [...root, 'spec']))) return answer;
  const written = podOf(owner, root);
  if (!plugins.some((plugin) => plugin.followsPod?.(written, surroundings, owner))) return answer;
  // The pod's findings are of no use then, and so need not be traced to their authors.
  const isRefused = findings.some(isError);
  const admitted = review({ written, owner, step }, cluster, isRefused);
  if (isRefused) return { ...answer, pod: admitted.stored };

  const marked = new Set(findings.map(({ path }) => formatPath(path)));
  const isNews = ({ by, source, path }: Finding) =>
    by !== undefined || (source === 'error' && !marked.has(formatPath([...root, ...path])));
  const advice = (runsPods(owner) ? admitted.findings : [])
    .filter(isNews)
    .map((finding) => asAdvice(finding, (path) => [...root, ...path], refusalOf(owner, 'pods')));
  return { ...answer, pod: admitted.stored, findings: [...findings, ...advice] };
}
