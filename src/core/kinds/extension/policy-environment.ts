// What the expressions of an admission policy can read.
import { estimateSource } from '../../cel/check/check.ts';
import { Estimator } from '../../cel/check/estimator.ts';
import { DYN, INT, STRING, type Type, type } from '../../cel/check/types.ts';
import type { Gates } from '../../base/gates.ts';
import type { ParamKind, Variable } from '../../schema/generated/types.ts';
import { declared, type Environment, objectOf } from '../conditions.ts';
import { REQUEST_ENVIRONMENT } from './matching.ts';

const [TIME, TEXTS, LABELS] = [
  type('timestamp'),
  type('list', STRING),
  type('map', STRING, STRING),
];

const NAMESPACE = objectOf({
  metadata: objectOf({
    name: STRING,
    generateName: STRING,
    namespace: STRING,
    labels: LABELS,
    annotations: LABELS,
    UID: STRING,
    creationTimestamp: TIME,
    deletionGracePeriodSeconds: INT,
    deletionTimestamp: TIME,
    generation: INT,
    resourceVersion: STRING,
    finalizers: TEXTS,
  }),
  spec: objectOf({ finalizers: TEXTS }),
  status: objectOf({
    conditions: type(
      'list',
      objectOf({
        status: STRING,
        type: STRING,
        lastTransitionTime: TIME,
        message: STRING,
        reason: STRING,
      }),
    ),
    phase: STRING,
  }),
});

export function withNames(environment: Environment, names: Record<string, Type>): Environment {
  const added = Object.entries(names).map(([name, of]) => [name, declared(of)] as const);
  return { ...environment, variables: { ...environment.variables, ...Object.fromEntries(added) } };
}

/** For match conditions, which see no variables. */
export const conditionEnvironment = (paramKind: ParamKind | undefined) =>
  withNames(REQUEST_ENVIRONMENT, { namespaceObject: NAMESPACE, ...(paramKind && { params: DYN }) });

/** A message cannot ask the authorizer. */
export function forMessages(environment: Environment): Environment {
  const { authorizer: _authorizer, ...variables } = environment.variables;
  return { ...environment, variables };
}

const KEPT = /^(bool|bytes|double|duration|int|list|map|null_type|string|timestamp|uint)$/;

/** Matches convertCelTypeToDeclType. */
const declarable = ({ name, parts }: Type): Type =>
  KEPT.test(name) ? type(name, ...parts.map(declarable)) : DYN;

/** The environment of each variable, which sees those before it, and last the one with all. */
export function environmentsOf(variables: readonly Variable[], base: Environment, gates: Gates) {
  const types = new Map<string, Type>();
  const current = () => withNames(base, { variables: objectOf(Object.fromEntries(types)) });
  const each = variables.map(({ name, expression }) => {
    const environment = current();
    const result = estimateSource(
      expression,
      new Estimator(environment.variables, gates, 'roughly'),
    );
    if (expression.trim()) types.set(name, 'type' in result ? declarable(result.type) : DYN);
    return environment;
  });
  return { each, all: current() };
}
