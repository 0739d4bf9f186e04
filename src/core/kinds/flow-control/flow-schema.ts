import { dnsLabel, dnsSubdomain, type Format } from '../../base/formats.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type * as Api from '../../schema/generated/types.ts';
import { validateAllOrSome } from '../wildcards.ts';
import { leaveMandatoryUnchecked } from './priority-level.ts';

const VERBS = 'create delete deletecollection get list patch proxy update watch'.split(' ');
const SUBJECT_KEYS = { ServiceAccount: 'serviceAccount', User: 'user', Group: 'group' } as const;

const validateSubject: Rule<Api.Subject> = (subject, at) => {
  const { kind, serviceAccount: account } = subject;
  if (!Object.hasOwn(SUBJECT_KEYS, kind))
    return at.unsupported('kind', kind, Object.keys(SUBJECT_KEYS));
  for (const [name, key] of Object.entries(SUBJECT_KEYS)) {
    if (name !== kind) at.absent(key, `This goes only with “kind: ${name}”.`);
    else if (!subject[key]) at.required(key, `Name the ${name} under ${key}.`);
    else if (!subject[key].name) at.required([key, 'name'], 'Give a name, or * for all.');
  }
  if (kind !== 'ServiceAccount' || !account) return;
  if (account.name && account.name !== '*')
    at.check(['serviceAccount', 'name'], account.name, dnsSubdomain);
  at.field('serviceAccount', (_account, inAccount) =>
    inAccount.filled('namespace', 'Give its namespace.', dnsLabel),
  );
};

const validateVerbs: Rule<string[]> = (verbs, at) => {
  const unknown = verbs.findIndex((verb) => !VERBS.includes(verb));
  if (verbs.includes('*')) validateAllOrSome(verbs, at);
  else if (unknown >= 0) at.as('').unsupported(unknown, verbs[unknown] ?? '', VERBS);
};

const validateAllOrEach: Rule<string[], Format> = (list, at, format) => {
  if (list.includes('*')) validateAllOrSome(list, at);
  else list.forEach((item, index) => at.check(index, item, format));
};

const urlPath: Format = (path) =>
  /^(\/[^ */]+)*\/([^ */]+|\*)?$/.test(path)
    ? undefined
    : 'Write a path such as /healthz. Only its last part may be *.';

const validateResourceRule: Rule<Api.ResourcePolicyRule> = ({ clusterScope }, at) => {
  for (const key of ['verbs', 'apiGroups', 'resources'] as const)
    at.filled(key, 'List at least one, or *.');
  at.field('verbs', validateVerbs);
  at.field('apiGroups', validateAllOrSome);
  at.field('resources', validateAllOrSome);
  if (!clusterScope) at.filled('namespaces', 'List the namespaces, or set clusterScope.');
  at.field('namespaces', validateAllOrEach, dnsLabel);
};

const validatePathRule: Rule<Api.NonResourcePolicyRule> = (_rule, at) => {
  for (const key of ['verbs', 'nonResourceURLs'] as const)
    at.filled(key, 'List at least one, or *.');
  at.field('verbs', validateVerbs);
  at.field('nonResourceURLs', validateAllOrEach, urlPath);
};

const validateRule: Rule<Api.PolicyRulesWithSubjects> = (
  { resourceRules, nonResourceRules },
  at,
) => {
  at.filled('subjects', 'List whose requests this matches.');
  at.each('subjects', validateSubject);
  if (!resourceRules?.length && !nonResourceRules?.length)
    at.required(HERE, 'Give resourceRules or nonResourceRules.');
  at.each('resourceRules', validateResourceRule);
  at.each('nonResourceRules', validatePathRule);
};

const validateSpec: Rule<Api.FlowSchemaSpec, string | undefined> = (spec, at, name) => {
  // The first place is kept for the schema named exempt.
  at.range('matchingPrecedence', name === 'exempt' ? 1 : 2, 10_000);
  const method = spec.distinguisherMethod && (spec.distinguisherMethod.type ?? '');
  const methods = ['ByNamespace', 'ByUser'];
  if (method !== undefined && !methods.includes(method))
    at.unsupported(['distinguisherMethod', 'type'], method, methods);
  const level = spec.priorityLevelConfiguration?.name;
  if (level) at.check(['priorityLevelConfiguration', 'name'], level, dnsSubdomain);
  else at.required(['priorityLevelConfiguration', 'name'], 'Name the priority level.');
  at.each('rules', validateRule);
};

export const flowSchema: Strategy<Api.FlowSchema> = {
  apiVersion: 'flowcontrol.apiserver.k8s.io/v1',
  kind: 'FlowSchema',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  defaults(next) {
    next.spec.matchingPrecedence ??= 1000;
  },
  validate({ metadata }, at) {
    at.field('spec', validateSpec, metadata.name);
    leaveMandatoryUnchecked(metadata, at);
  },
};
