// The part of a cluster that some objects need for their verdicts, which is all that a link holds.
import { ENGINE_POLICIES, MUTATING, VALIDATING } from '../admission/cel-policies/extension.ts';
import { parameterPart } from '../admission/cel-policies/invocations.ts';
import { mayCover } from '../admission/cel-policies/match.ts';
import { isDefaultClass } from '../admission/defaults/default-class.ts';
import { groupBy } from '../base/collections.ts';
import { isObject, type Json, type JsonObject, own, stringAt, valueAt } from '../base/json.ts';
import { defining, DEFINITION } from '../custom/definition.ts';
import { COUNTED_KINDS } from '../quota/running.ts';
import { asWritten } from '../references/member.ts';
import { referenceKeyOf } from '../references/reference.ts';
import { keyOf } from '../scheduling/live/objects.ts';
import { workloadKeyOf } from '../scheduling/live/pod-owner.ts';
import type { MatchResources } from '../schema/generated/types.ts';
import { identityOf } from '../schema/identity.ts';
import { traitsOf } from '../schema/kinds.ts';
import { regularPlural } from '../schema/plural.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { MUST_EXIST } from './admission/missing.ts';
import { hooksOf, WEBHOOK_KINDS } from './admission/webhooks.ts';
import { objectsOf } from './live.ts';
import { isParameterOf, parameterSources } from './parameters.ts';
import { ALL_APIS, type ClusterSnapshot, listing } from './snapshot.ts';

/** Descriptions are most of a definition, and decide nothing. A field may have that name too. */
function undescribed(value: Json | undefined, key = ''): Json | undefined {
  if (/^(default|enum|example)$/.test(key)) return value;
  if (Array.isArray(value)) return value.map((item) => undescribed(item) ?? null);
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(
    ([name, child]) => name !== 'description' || typeof child !== 'string',
  );
  return Object.fromEntries(kept.map(([name, child]) => [name, undescribed(child, name)]));
}

export function partFor(snapshot: ClusterSnapshot, used: readonly JsonObject[]): ClusterSnapshot {
  const byKind = objectsOf(snapshot);
  const all = (kind: string) => byKind.get(kind) ?? [];
  const members = used.map(asWritten);
  const references = members.flatMap((one) => one.references).filter((one) => one.to === 'object');
  const namespaces = new Set(members.map(({ namespace }) => namespace).filter(Boolean));
  const isAround = (one: JsonObject) => namespaces.has(identityOf(one).namespace);
  const keys = new Set([...members, ...references].map(({ key }) => key));
  const hasPods = used.some((one) => podTemplatePath(one));
  for (const name of namespaces) keys.add(`/Namespace//${name}`);
  for (const name of hasPods ? namespaces : []) keys.add(`/ServiceAccount/${name}/default`);
  const isNamed = (one: JsonObject) => keys.has(referenceKeyOf(one));

  const definitionsOf = (objects: readonly JsonObject[]) =>
    objects.map(identityOf).flatMap(defining(all(DEFINITION.kind)));
  const plurals = [
    ...new Set([
      ...members.map(({ kind }) => regularPlural(kind)),
      ...definitionsOf(used).flatMap((one) => stringAt(one, ['spec', 'names', 'plural']) ?? []),
      ...used.flatMap((one) => traitsOf(one)?.through?.plural ?? []),
      ...(hasPods ? ['pods'] : []),
    ]),
  ];
  const covers = (match?: MatchResources) => plurals.some((plural) => mayCover(match, plural));
  const policies = [VALIDATING, MUTATING].flatMap((kind) => {
    const found = all(kind).filter((one) =>
      covers(valueAt(one, ['spec', 'matchConstraints']) as MatchResources | undefined),
    );
    const names = new Set<unknown>(found.map((one) => identityOf(one).name));
    const isBinding = (one: JsonObject) => names.has(valueAt(one, ['spec', 'policyName']));
    return [...found, ...all(`${kind}Binding`).filter(isBinding)];
  });
  const sources = parameterSources([...policies, ...used]);
  const parameters = sources.flatMap((source) =>
    all(source.kind).filter(
      (one) =>
        isParameterOf(source, one) &&
        (source.ref.namespace || !identityOf(one).namespace || isAround(one)),
    ),
  );

  const quotas = all('ResourceQuota').filter(isAround);
  const ownQuotas = members.filter(({ kind }) => kind === 'ResourceQuota');
  const workloads = new Set(
    members.map(({ kind, namespace, name }) => keyOf(kind, namespace, name)),
  );
  const isReplaced = (pod: JsonObject) => workloads.has(workloadKeyOf(pod));
  const isCounted = (one: JsonObject) =>
    ownQuotas.some(({ namespace }) => namespace === identityOf(one).namespace);
  const classes = new Set(
    references.flatMap((one) => (one.kind === 'StorageClass' ? one.name : [])),
  );
  const volumes = [...classes].flatMap((name) =>
    all('PersistentVolume')
      .filter((one) => stringAt(one, ['spec', 'storageClassName']) === name)
      .slice(0, 1),
  );
  const has = (kind: string) => members.some((one) => one.kind === kind);

  const kept = new Set([
    ...[...byKind.values()].flat().filter(isNamed),
    ...definitionsOf([...used, ...parameters]),
    ...policies,
    ...parameters,
    ...quotas,
    ...volumes,
    ...all('LimitRange').filter(isAround),
    ...(quotas.length > 0 ? all('Pod').filter(isReplaced) : []),
    ...(ownQuotas.length > 0 ? COUNTED_KINDS.flatMap(all).filter(isCounted) : []),
    ...(hasPods || has('PriorityClass') ? all('PriorityClass').filter(isDefaultClass) : []),
    ...(hasPods || has('PersistentVolumeClaim') ? all('StorageClass').filter(isDefaultClass) : []),
    ...(has('Ingress') ? all('IngressClass').filter(isDefaultClass) : []),
    ...(has('Service') ? all('ServiceCIDR') : []),
    ...WEBHOOK_KINDS.flatMap(all).filter((one) => hooksOf(one).some(({ match }) => covers(match))),
    ...all(ENGINE_POLICIES).filter((one) => !identityOf(one).namespace || isAround(one)),
  ]);
  const objects = [...kept].map((one) =>
    one.kind === DEFINITION.kind ? { ...one, spec: undescribed(one.spec) } : one,
  );

  // The part says what is missing for these names alone, so that edits do not make the rest missing.
  const parts = [
    ...references.filter(({ kind }) => MUST_EXIST.test(kind)).map(({ kind, name }) => [kind, name]),
    ...[...classes].map((name) => ['PersistentVolume', name]),
    ...sources.map(({ kind, ref }) => [kind, parameterPart(ref)]),
  ];
  const listed = parts.flatMap(([kind = '', part = '']) =>
    snapshot.listed.some((one) => one === kind || one === listing(kind, part))
      ? listing(kind, part)
      : [],
  );
  const unserved = snapshot.listed.includes(ALL_APIS) ? [] : null;
  const apis = [...members, { apiVersion: 'admissionregistration.k8s.io/v1beta1' }].map(
    ({ apiVersion }) => {
      const kinds = own(snapshot.apis, apiVersion);
      return [apiVersion, kinds === undefined ? unserved : kinds] as const;
    },
  );
  return {
    ...snapshot,
    apis: snapshot.apis && Object.fromEntries(apis),
    listed: [...new Set(listed)],
    leftOut: {},
    objects: Object.fromEntries(groupBy(objects, (one) => identityOf(one).kind)),
  };
}
