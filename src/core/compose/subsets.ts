// Some kinds hold another workload's spec, and run one such workload for each subset.
import type { Intent } from '../base/intent.ts';
import { type JsonObject, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { labelsAt } from './labels.ts';
import type { WorkloadKind } from '../schema/traits.ts';

/** Holds the inner spec while the levels around it are rebuilt. */
const ASIDE = ['(spec)'];
const OWN_KEYS = ['replicas', 'selector', 'revisionHistoryLimit'];

/** They run on any node until they are given a zone: one that we made up would leave the pods pending. */
const FIRST_SUBSETS = [{ name: 'zone-a' }, { name: 'zone-b' }];

const innerSpec = ({ template }: WorkloadKind): Path => template.slice(0, -1);

/** Leaves the inner workload's spec, with the replicas and the selector of the whole. */
export function unwrap(
  object: JsonObject,
  from: WorkloadKind,
): { intents: Intent[]; dropped: string[] } {
  const has = (path: Path) => valueAt(object, path) !== undefined;
  const inner = innerSpec(from);
  const intents: Intent[] = [
    has(inner) ? { op: 'move', path: inner, to: ASIDE } : { op: 'set', path: ASIDE, value: {} },
  ];
  for (const key of OWN_KEYS.filter((one) => has(['spec', one]))) {
    intents.push(
      { op: 'remove', path: [...ASIDE, key] },
      { op: 'move', path: ['spec', key], to: [...ASIDE, key] },
    );
  }
  intents.push({ op: 'remove', path: ['spec'] }, { op: 'move', path: ASIDE, to: ['spec'] });
  return { intents, dropped: ['topology', 'updateStrategy'].filter((key) => has(['spec', key])) };
}

/** Spreads a workload over two subsets, as a start. */
export function wrap(object: JsonObject, to: WorkloadKind): Intent[] {
  const inner = innerSpec(to);
  const selector = valueAt(object, ['spec', 'selector']) ?? {};
  const labels = labelsAt(object, ['spec', 'template', 'metadata', 'labels']) ?? {};
  const hasReplicas = valueAt(object, ['spec', 'replicas']) !== undefined;
  return [
    // Each subset gets a partition of its own.
    { op: 'remove', path: ['spec', 'updateStrategy', 'rollingUpdate', 'partition'], keep: 1 },
    { op: 'move', path: ['spec'], to: ASIDE },
    hasReplicas
      ? { op: 'move', path: [...ASIDE, 'replicas'], to: ['spec', 'replicas'] }
      : { op: 'set', path: ['spec', 'replicas'], value: 1 },
    { op: 'set', path: ['spec', 'selector'], value: selector },
    { op: 'set', path: [...inner.slice(0, -1), 'metadata', 'labels'], value: labels },
    { op: 'move', path: ASIDE, to: inner },
    { op: 'set', path: to.subsets?.path ?? [], value: FIRST_SUBSETS },
  ];
}
