// Which requests a webhook or an admission policy sees.
import { qualifiedName } from '../../base/formats.ts';
import { nameIfAny, repeats } from '../../base/repeats.ts';
import { BOOL, DYN, STRING, type } from '../../cel/check/types.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type { MatchCondition, RuleWithOperations } from '../../schema/generated/types.ts';
import { declared, type Environment, objectOf, validateExpression } from '../conditions.ts';
import { validateAllOrSome } from '../wildcards.ts';

const OPERATIONS = ['*', 'CONNECT', 'CREATE', 'DELETE', 'UPDATE'];
const MOST_CONDITIONS = 64;

const validateOperation: Rule<string> = (operation, at) => {
  if (!OPERATIONS.includes(operation)) at.unsupported(HERE, operation, OPERATIONS);
};

const validateFilled: Rule<string> = (text, at) => {
  if (!text) at.required(HERE, 'Fill this in, or remove it.');
};

// Matches validateResources, which looks only at the items before each one.
const validateResources: Rule<string[]> = (resources, at) => {
  const seen = new Set<string>();
  resources.forEach((resource, index) => {
    const [, parent, part] = /^([^/]*)\/(.*)$/s.exec(resource) ?? [];
    const wider = part !== undefined && [`${parent}/*`, `*/${part}`].find((one) => seen.has(one));
    if (wider) at.invalid(index, `${wider} covers this already. Remove it.`);
    seen.add(resource);
  });
  if (resources.length > 1 && seen.has('*/*'))
    at.invalid(HERE, 'Give */* alone, as it covers all.');
  const lastWhole = resources.findLast((resource) => resource && !resource.includes('/'));
  if (seen.has('*') && lastWhole !== '*')
    at.invalid(HERE, '* covers every resource. List only subresources beside it.');
};

export const validateRequestRule: Rule<RuleWithOperations> = (_rule, at) => {
  at.filled('operations', 'List the operations, such as CREATE, or *.');
  at.filled('apiGroups', 'List the API groups. The core group is "".');
  at.filled('apiVersions', 'List the versions, such as v1, or *.');
  at.filled('resources', 'List the resources, such as pods.');
  for (const key of ['operations', 'apiGroups', 'apiVersions'] as const)
    at.field(key, validateAllOrSome);
  at.each('operations', validateOperation);
  at.each('apiVersions', validateFilled);
  at.each('resources', validateFilled);
  at.field('resources', validateResources);
  at.oneOf('scope', ['*', 'Cluster', 'Namespaced']);
};

const KIND = objectOf({ group: STRING, version: STRING, kind: STRING });
const RESOURCE = objectOf({ group: STRING, version: STRING, resource: STRING });
const TEXTS = type('list', STRING);

const REQUEST = objectOf({
  kind: KIND,
  resource: RESOURCE,
  subResource: STRING,
  requestKind: KIND,
  requestResource: RESOURCE,
  requestSubResource: STRING,
  name: STRING,
  namespace: STRING,
  operation: STRING,
  userInfo: objectOf({
    username: STRING,
    uid: STRING,
    groups: TEXTS,
    extra: type('map', STRING, TEXTS),
  }),
  dryRun: BOOL,
  options: DYN,
});

export const REQUEST_ENVIRONMENT: Environment = {
  variables: {
    object: declared(DYN),
    oldObject: declared(DYN),
    request: declared(REQUEST),
    namespaceObject: declared(DYN),
    authorizer: declared({
      ...objectOf({ requestResource: type('resourceCheck') }),
      name: 'authorizer',
    }),
  },
  results: ['bool'],
  beyondUs: /\b(field|label)Selector(?=\()/,
};

const validateCondition: Rule<MatchCondition, Environment> = ({ expression }, at, environment) => {
  if (expression?.trim()) at.field('expression', validateExpression, environment);
  else at.required('expression', 'Write a CEL expression that gives true or false.');
  at.filled('name', 'Give this condition a name.', qualifiedName);
};

export const validateMatchConditions: Rule<MatchCondition[], Environment> = (
  list,
  at,
  environment,
) => {
  if (list.length > MOST_CONDITIONS)
    at.tooMany(HERE, `Give at most ${MOST_CONDITIONS} conditions.`);
  list.forEach((_condition, index) => at.field(index, validateCondition, environment));
  for (const index of repeats(list, nameIfAny))
    at.duplicate([index, 'name'], 'Another condition has this name. Choose a new one.');
};
