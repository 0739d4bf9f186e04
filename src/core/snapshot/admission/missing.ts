// What an object names, and the cluster is known not to have.
import { anyWith } from '../../admission/look-up.ts';
import { changeTo, type Details } from '../../base/finding.ts';
import { type JsonObject, stringAt } from '../../base/json.ts';
import { memoByObject, memoByText } from '../../base/memo.ts';
import type { Path } from '../../base/path.ts';
import { createSlipIndex } from '../../base/slips.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import { quoted } from '../../base/wording.ts';
import { groupBy } from '../../base/collections.ts';
import { SYSTEM_PRIORITIES } from '../../kinds/scaling/priority-class.ts';
import { asWritten } from '../../references/member.ts';
import type { ObjectReference } from '../../references/reference.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Index, Surroundings } from '../../rules/surroundings.ts';
import { identityOf, nameIn } from '../../schema/identity.ts';
import { podTemplatePath, runsPods } from '../../schema/pod-template.ts';
import { groupOf } from '../../schema/table.ts';

export const MUST_EXIST = /^(Namespace|ServiceAccount|(Priority|Runtime|Storage|Ingress)Class)$/;

type Wanted = Pick<ObjectReference, 'group' | 'kind' | 'namespace' | 'name'>;

/** An account is in a namespace, and the others are in none. */
const homeOf = ({ kind, namespace }: { kind: string; namespace: string }) =>
  kind === 'ServiceAccount' ? namespace || DEFAULT_NAMESPACE : '';

const namesIn = memoByObject((all: readonly JsonObject[]) => {
  const byHome = groupBy(all.map(identityOf), (id) => `${groupOf(id.apiVersion)}/${homeOf(id)}`);
  return memoByText((home) => new Set(byHome.get(home)?.map(({ name }) => name)));
});

const namesAround = (all: readonly JsonObject[], wanted: Wanted) =>
  namesIn(all)(`${wanted.group}/${homeOf(wanted)}`);

const existing: Index<Wanted, true> = (all) => (wanted) =>
  namesAround(all, wanted).has(wanted.name) ? [true] : [];

const slipsAmong = memoByObject((names: ReadonlySet<string>) => createSlipIndex(names));

const nearNames: Index<Wanted, string> = (all) => (wanted) =>
  [slipsAmong(namesAround(all, wanted))(wanted.name) ?? []].flat();

const volumesOfClass = anyWith((volume) => stringAt(volume, ['spec', 'storageClassName']));

function isMissing(wanted: Wanted, surroundings: Surroundings): boolean {
  const { kind, name } = wanted;
  if (!name || !surroundings.hasAll(kind, name)) return false;
  // Every namespace is given this account, and every cluster these classes.
  if (kind === 'ServiceAccount' && name === 'default') return false;
  if (kind === 'PriorityClass' && SYSTEM_PRIORITIES.has(name)) return false;
  if (surroundings.find(kind, existing, wanted).length > 0) return false;
  // A volume that was made by hand binds by the name of a class that need not exist.
  return (
    kind !== 'StorageClass' ||
    (surroundings.hasAll('PersistentVolume', name) &&
      surroundings.find('PersistentVolume', volumesOfClass, name).length === 0)
  );
}

/** The pod's own fields, and not those that only share a kind with them, such as a binding's subjects. */
const NAMING_FIELD = /^(serviceAccount|(priority|runtime|storage|ingress)Class)Name$/;

function namedBy(object: JsonObject): (Wanted & { path: Path })[] {
  return asWritten({ ...object }).references.filter(
    (one): one is ObjectReference => one.to === 'object' && NAMING_FIELD.test(`${one.path.at(-1)}`),
  );
}

const terminating = anyWith((one) =>
  stringAt(one, ['status', 'phase']) === 'Terminating' ? nameIn(one) : undefined,
);

function absence(wanted: Wanted, path: Path, surroundings: Surroundings) {
  const near = surroundings.find(wanted.kind, nearNames, wanted).at(-1);
  const where = homeOf(wanted) && ` in the namespace ${quoted(homeOf(wanted))}`;
  const details: Details = near ? { fixes: [changeTo(path, near, false)] } : {};
  const fault = `The cluster has no ${wanted.kind} ${quoted(wanted.name)}${where}.`;
  return { fault, cure: near ? `Did you mean ${quoted(near)}?` : 'Create it first.', details };
}

/** Matches NamespaceLifecycle. */
export function checkNamespace(request: AdmissionRequest, at: Cursor<KubernetesObject>): void {
  const { kind, object, old, owner, surroundings } = request;
  const name = object.metadata.namespace;
  if (!kind.namespaced || !name || old || owner) return;
  const [wanted, path] = [
    { group: '', kind: 'Namespace', namespace: '', name },
    ['metadata', 'namespace'],
  ];
  if (isMissing(wanted, surroundings)) {
    const { fault, cure, details } = absence(wanted, path, surroundings);
    at.report('error', 'NamespaceLifecycle', path, `${fault} ${cure}`, details);
  } else if (surroundings.inCluster('Namespace', terminating, name).length > 0) {
    const message = `The namespace ${quoted(name)} is being deleted, so nothing can be created in it.`;
    at.report('error', 'NamespaceLifecycle', path, message);
  }
}

const PLUGIN_OF: Readonly<Record<string, string>> = {
  ServiceAccount: 'ServiceAccount',
  PriorityClass: 'Priority',
  RuntimeClass: 'RuntimeClass',
};

/** The server refuses a pod without its account or class. All else it takes, and it then never works. */
export function checkNamed(request: AdmissionRequest, at: Cursor<KubernetesObject>): void {
  const { kind, object, old, owner, surroundings } = request;
  const root = podTemplatePath(object);
  const isPod = root?.length === 0;
  // A workload answers for its pods.
  if (owner || (isPod && old) || (root && !isPod && !runsPods(object))) return;
  for (const { path, group, kind: named, namespace, name } of namedBy(object)) {
    const wanted = { group, kind: named, namespace, name };
    if (!isMissing(wanted, surroundings)) continue;
    const { fault, cure, details } = absence(wanted, path, surroundings);
    const plugin = PLUGIN_OF[named];
    if (plugin && isPod) at.report('error', plugin, path, `${fault} ${cure}`, details);
    else if (named === 'IngressClass') {
      const message = `${fault} ${cure} The Ingress is accepted, but no controller may serve it.`;
      at.advise('MissingClass', path, message, details);
    } else {
      const then = plugin
        ? 'its pods will be refused'
        : 'it gets no volume, and no pod starts without one';
      const message = `${fault} ${cure} The ${kind.kind} is accepted, but ${then}.`;
      at.advise('PodsRefused', path, message, { ...details, refusesPods: true });
    }
  }
}
