import { stringAt, type JsonObject } from '../base/json.ts';
import { asWritten } from '../references/member.ts';
import { indexOf } from '../references/reference-index.ts';
import { isNamespace } from '../schema/identity.ts';
import { workloadKindOf } from '../schema/kinds.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import type { KindId, Schema } from '../schema/table.ts';
import { applyIntents } from '../yaml/edit.ts';
import { NEW_CLAIM_SPEC } from './claims.ts';
import { COMPANIONS, companionFor, EXPOSE, metadataBeside } from './companions.ts';
import { convertKind } from './convert.ts';
import { nameOf } from './names.ts';
import { DEPLOYMENT, type WorkloadKind } from '../schema/traits.ts';

const SERVER = {
  image: 'nginx:1.27',
  ports: [{ name: 'http', containerPort: 80 }],
  // Whatever image replaces this one, an open port still means ready.
  readinessProbe: { tcpSocket: { port: 'http' } },
};
const TASK = { image: 'busybox:1.37', command: ['echo', 'hello'] };
const RESOURCES = { requests: { cpu: '100m', memory: '128Mi' } };
export const IDLE_CONTAINER = { ...TASK, command: ['sleep', 'infinity'], resources: RESOURCES };

/** What a kind starts with, where its required fields alone would not be accepted or of use. */
const BODIES: Record<string, JsonObject> = {
  ConfigMap: { data: { LOG_LEVEL: 'info' } },
  Namespace: {},
  Secret: { type: 'Opaque' },
  PersistentVolumeClaim: { spec: NEW_CLAIM_SPEC },
  NetworkPolicy: {
    spec: { podSelector: {}, policyTypes: ['Ingress'], ingress: [{ from: [{ podSelector: {} }] }] },
  },
  RoleBinding: {
    roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'view' },
  },
  Role: {
    rules: [{ apiGroups: [''], resources: ['configmaps'], verbs: ['get', 'list', 'watch'] }],
  },
};

function workload(to: WorkloadKind, metadata: { name: string }, schema: Schema): JsonObject {
  const { name } = metadata;
  const labels = { app: name };
  const containers = [{ name, ...(to.job ? TASK : SERVER), resources: RESOURCES }];
  const template = { metadata: { labels }, spec: { containers } };
  const spec = { replicas: 1, selector: { matchLabels: labels }, template };
  const object = { apiVersion: '', kind: '', metadata: { ...metadata, labels }, spec };
  return applyIntents(object, convertKind(object, DEPLOYMENT, to, schema).intents);
}

/** What uses an object, and what it uses. */
function neighboursOf(object: JsonObject, existing: readonly JsonObject[]): JsonObject[] {
  const [member, index] = [asWritten(object), indexOf(existing)];
  const used = member.references.flatMap((one) => index.targetsOf(member, one, 1));
  return [...index.usesOf(member).map(({ user }) => user), ...used].map(({ written }) => written);
}

/**
 * A first draft of an object of any kind, in the namespace of the selected one. A kind that serves
 * another is wired to the selected object or one linked with it, or else to the first that it can serve.
 */
export function newObject(
  id: KindId,
  selected: JsonObject | undefined,
  existing: readonly JsonObject[],
  schema: Schema,
): JsonObject {
  const { apiVersion, kind } = id;
  const companion = COMPANIONS.find((one) => one.kind === kind && one.apiVersion === apiVersion);
  if (companion) {
    const standIn = workload(DEPLOYMENT, { name: 'app' }, schema);
    const near = selected ? neighboursOf(selected, existing) : [];
    // Pods with no Service yet get the one that Expose would add, and never that of other pods.
    const isForPods = selected && podTemplatePath(selected);
    const service = companionFor(EXPOSE, isForPods ? selected : standIn, existing);
    const served = [
      selected,
      ...near,
      isForPods ? service : undefined,
      ...existing,
      standIn,
      service,
    ].find((one) => one && companion.serves(one));
    if (served) return companionFor(companion, served, existing);
  }

  const asWorkload = workloadKindOf({ apiVersion, kind });
  if (asWorkload) {
    const others = existing.filter(workloadKindOf).map((one) => ({ ...one, kind }));
    const metadata = metadataBeside(selected ?? {}, kind, asWorkload.job ? 'task' : 'app', others);
    return { ...workload(asWorkload, metadata, schema), apiVersion };
  }

  const known = schema.kind(apiVersion, kind);
  // The form shows the required fields of what is there.
  const blank = known?.shape.fields.has('spec') ? { spec: {} } : {};
  const { metadata: more, ...body }: JsonObject =
    schema.starter?.(id, selected, existing) ?? BODIES[kind] ?? blank;
  const beside = known?.namespaced ? selected : undefined;
  const home = isNamespace(id) ? stringAt(selected, ['metadata', 'namespace']) : undefined;
  const wanted = stringAt(more, ['name']) ?? home ?? nameOf(selected ?? {});
  const { name, namespace } = metadataBeside(beside ?? {}, kind, wanted, existing);
  return {
    apiVersion,
    kind,
    metadata: Object.assign({ name, namespace }, more, { name }),
    ...body,
  };
}
