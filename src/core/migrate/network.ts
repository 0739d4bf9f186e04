import { keysOf } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { Migration, Plan } from './plan.ts';

function migrateBackend(plan: Plan, backend: Path): void {
  const port = plan.get([...backend, 'servicePort']);
  // A port's name needs a letter, so quoted digits can only mean a number.
  const isDigits = typeof port === 'string' && /^\d{1,15}$/.test(port);
  const key = typeof port === 'string' && !isDigits ? 'name' : 'number';
  plan.move(backend, ['serviceName'], ['service', 'name']);
  plan.move(backend, ['servicePort'], ['service', 'port', key]);
  if (isDigits) plan.set([...backend, 'service', 'port', key], Number(port));
}

const CLASS_ANNOTATION = ['metadata', 'annotations', 'kubernetes.io/ingress.class'];
const CLASS_NAME = ['spec', 'ingressClassName'];

export const ingress: Migration = (plan) => {
  migrateBackend(plan, ['spec', 'backend']);
  migrateBackend(plan, ['spec', 'defaultBackend']);
  plan.rename(['spec', 'backend'], 'defaultBackend');
  for (const rule of plan.items(['spec', 'rules'])) {
    for (const path of plan.items([...rule, 'http', 'paths'])) {
      plan.fill([...path, 'pathType'], 'ImplementationSpecific');
      migrateBackend(plan, [...path, 'backend']);
    }
  }
  // The annotation still works. The field needs an IngressClass of that name, which may not exist.
  if (plan.has(CLASS_ANNOTATION) && !plan.has(CLASS_NAME)) {
    plan.preferred = {
      title: 'with ingressClassName',
      intents: [{ op: 'move', path: CLASS_ANNOTATION, to: CLASS_NAME, keep: 1 }],
    };
  }
};

const TOPOLOGY_FIELDS = new Map([
  ['kubernetes.io/hostname', 'nodeName'],
  ['topology.kubernetes.io/zone', 'zone'],
]);

export const endpointSlice: Migration = (plan) => {
  for (const endpoint of plan.items(['endpoints'])) {
    const topology = plan.get([...endpoint, 'topology']);
    for (const key of keysOf(topology)) {
      const field = TOPOLOGY_FIELDS.get(key);
      if (!field) plan.doubts.add('Of an endpoint’s topology, only the node and zone remain.');
      else if (!plan.has([...endpoint, field])) plan.move(endpoint, ['topology', key], [field]);
    }
    plan.remove([...endpoint, 'topology']);
  }
};
