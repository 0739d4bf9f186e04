// A seeded cluster, and objects to send to it.
import fs from 'node:fs';
import { type JsonObject, mapOf } from '../../../src/core/base/json.ts';
import { requireObjects } from '../../../src/core/yaml/read.ts';
import { manifest, maybe } from '../admission/objects.ts';
import { objectScenario, type Scenario, type Submission } from '../admission/scenario.ts';
import { randomSchema, randomValue } from '../custom/generate.ts';
import { definitionOf, widgetOf } from '../custom/trial.ts';
import { Random } from '../fuzz/random.ts';
import { patched, toJson } from '../manifests.ts';

export const INSTALLED = requireObjects(
  fs.readFileSync(new URL('installed.yaml', import.meta.url), 'utf8'),
);

/** It starts every value of those that a snapshot must not hold. */
export const PLANTED = /planted-\w+/g;

const plain = (object: JsonObject) => JSON.parse(toJson(object)) as JsonObject;

const within = (namespace: string, object: JsonObject, labels?: JsonObject) =>
  plain({ ...object, metadata: { ...mapOf(object.metadata), namespace, labels } });

function namespaceFor(name: string, random: Random): JsonObject {
  const level = () => random.pick(['baseline', 'baseline', 'restricted']);
  const labels = {
    stage: random.pick(['live', 'live', 'test']),
    tier: maybe(random, 80, random.pick(['strict', 'open'])),
    'pod-security.kubernetes.io/enforce': maybe(random, 30, level()),
    'pod-security.kubernetes.io/warn': maybe(random, 20, level()),
  };
  const annotations = maybe(random, 25, { 'example.com/frozen': 'until Monday' });
  return plain({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels, annotations } });
}

/** Names what the cluster lacks. */
function misdirected(object: JsonObject, random: Random): JsonObject {
  const slips: Record<string, string>[] = [{ 'metadata.namespace': 'nowhere' }];
  if (object.kind === 'Pod') {
    slips.push(
      { 'spec.priorityClassName': 'hihg' },
      { 'spec.runtimeClassName': 'kata' },
      { 'spec.serviceAccountName': 'nobody' },
    );
  }
  if (object.kind === 'PersistentVolumeClaim') slips.push({ 'spec.storageClassName': 'absent' });
  if (object.kind === 'Ingress') slips.push({ 'spec.ingressClassName': 'absent' });
  const isPlaced = mapOf(object.metadata).namespace !== undefined;
  return isPlaced ? patched(object, random.pick(slips)) : object;
}

export interface Tenant extends Scenario {
  namespaceObject: JsonObject;
  definition: JsonObject;
}

/** A namespace with its rules and what runs in it, and a definition. */
export function tenant(seed: number, index: number): Tenant {
  const random = new Random(seed, -10 - index);
  const scenario = objectScenario(seed, index);
  const { namespace } = scenario;
  const [group, schema] = [`t${index}.example.com`, randomSchema(3, random)];
  const types = { data: { types: random.pick(['ClusterIP', 'ClusterIP,NodePort']) } };
  const parameters = within(namespace, manifest('v1', 'ConfigMap', 'allowed', types), {
    sets: 'types',
  });
  const submissions = scenario.submissions.map((one): Submission => {
    if (one.previous) return one;
    if (random.percent(10)) return { manifest: misdirected(one.manifest, random) };
    if (random.percent(80)) return one;
    const spec = randomValue(schema, random, random.pick([0, 0, 2, 6]));
    const widget = { ...widgetOf(group, {}), metadata: { name: 'new', namespace }, spec };
    const unserved = [{ kind: 'Gadget' }, { apiVersion: `${group}/v9` }, { apiVersion: 'a.io/v1' }];
    return { manifest: { ...widget, ...maybe(random, 10, random.pick(unserved)) } };
  });
  return {
    ...scenario,
    namespaceObject: namespaceFor(namespace, random),
    definition: definitionOf(group, schema as JsonObject),
    rules: random.percent(70)
      ? [...scenario.rules.slice(0, 1), parameters, ...scenario.rules.slice(1)]
      : scenario.rules,
    submissions,
  };
}
