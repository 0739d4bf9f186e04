import { clone, isObject, type Json, type JsonObject, setOwn, valueAt } from '../../base/json.ts';
import { identityOf } from '../../schema/identity.ts';
import { oneObject } from '../look-up.ts';
import { aKind, asSent, Denial, type Run, TEMPLATE } from './run.ts';
import { textAt } from './select.ts';
import { isMisread, readPath } from './template/cue.ts';
import type { Reference, ResourceSelector } from './types.ts';

const SOURCE = [...TEMPLATE, 'valueRef'];
const PLACEHOLDER = /\{\{(.*)\}\}/;
/** What only a running cluster knows of an object. */
const ASSIGNED = /^(status|metadata\.(name|uid|resourceVersion|creationTimestamp))(\.|$)/;

/** Fills in the `{{dotted.path}}` of each text, or gives nothing if the object lacks one of them. */
function filledIn(selector: ResourceSelector, object: JsonObject): ResourceSelector | undefined {
  let isComplete = true;
  const fill = (text = '') =>
    text.replace(PLACEHOLDER, (_whole, path: string) => {
      const found = path ? textAt(object, path.split('.')) : null;
      if (found === null)
        throw new Denial([...SOURCE, 'k8s'], `{{${path}}} names no text in the object.`);
      isComplete &&= found !== undefined;
      return found ?? '';
    });
  const { name, namespace } = selector;
  const filled = { ...clone(selector), name: fill(name), namespace: fill(namespace) };
  const { matchLabels = {}, matchExpressions = [] } =
    (name ? undefined : filled.labelSelector) ?? {};
  for (const key in matchLabels) setOwn(matchLabels, key, fill(matchLabels[key]));
  for (const rule of matchExpressions) rule.values = rule.values?.map(fill);
  return isComplete ? filled : undefined;
}

function lookUp(run: Run, selector: ResourceSelector): JsonObject | undefined {
  const { kind = '', namespace, name } = selector;
  const { surroundings } = run.request;
  const written = surroundings.find(kind, oneObject, selector).at(-1);
  if (!written) {
    const wanted = name ? `${kind} ${name}, which is` : `${aKind(kind)} by its labels, and that is`;
    const otherwise = name ? ' If the cluster lacks it too, the request is denied.' : '';
    run.doubt('PolicyReference', `reads ${wanted} not in the workspace.${otherwise}`);
    return undefined;
  }
  const stored = surroundings.stored(written);
  if (name && !namespace && identityOf(stored).namespace) {
    throw new Denial(
      [...SOURCE, 'k8s'],
      `It looks for ${kind} ${name} outside any namespace. Give the namespace.`,
    );
  }
  return stored;
}

/** A Deployment's pods belong to a ReplicaSet, and a CronJob's to a Job. */
function directOwner(workload: JsonObject): JsonObject {
  const { apiVersion, kind, metadata, spec } = workload;
  const { name, namespace } = identityOf(workload);
  const shared = { namespace, ownerReferences: [{ apiVersion, kind, name }] };
  if (kind === 'Deployment') {
    const labels = valueAt(spec, ['template', 'metadata', 'labels']);
    const annotations = valueAt(metadata, ['annotations']);
    return { apiVersion, kind: 'ReplicaSet', metadata: { ...shared, labels, annotations }, spec };
  }
  const job = kind === 'CronJob' && valueAt(spec, ['jobTemplate']);
  if (!isObject(job)) return workload;
  return { ...job, apiVersion, kind: 'Job', metadata: Object.assign({}, job.metadata, shared) };
}

function ownerOf(run: Run): JsonObject | undefined {
  if (run.request.owner) return directOwner(run.request.owner);
  const reference = valueAt(run.object, ['metadata', 'ownerReferences', 0]);
  if (!isObject(reference)) {
    throw new Denial([...SOURCE, 'from'], 'It reads the owner, and the object has none.');
  }
  const { apiVersion, kind, name } = identityOf({ ...reference, metadata: reference });
  return name ? lookUp(run, { apiVersion, kind, name, namespace: run.namespace }) : undefined;
}

function otherObject({ from, k8s }: Reference, run: Run): JsonObject | undefined {
  if (from === 'owner') return ownerOf(run);
  if (from === 'http') run.doubt('PolicyHttp', 'needs an HTTP response, which is never fetched.');
  if (from !== 'k8s') return undefined;
  if (!k8s) throw new Denial([...SOURCE, 'from'], 'It does not say which object to read. Add k8s.');
  const selector = filledIn(k8s, asSent(run));
  return selector?.name || selector?.labelSelector ? lookUp(run, selector) : undefined;
}

/** The value that a reference stands for, if it is there. */
export function resolve(reference: Reference, run: Run): Json | undefined {
  const read = readPath(reference.path ?? '');
  // Only a reference whose value is not used can have such a path.
  const path = isMisread(read) ? [] : read;
  if (reference.from === 'current') return valueAt(asSent(run), path);
  if (reference.from === 'old') return valueAt(run.request.old, path);
  const other = otherObject(reference, run);
  const value = valueAt(other, path);
  if (other && value === undefined && ASSIGNED.test(path.join('.'))) {
    run.doubt('PolicyReference', `reads ${path.join('.')}, which only the cluster knows.`);
  }
  return value;
}
