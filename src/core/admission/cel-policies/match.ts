// Whether a policy or binding matches a request. Matches the server's matching.Matcher.
import type { JsonObject } from '../../base/json.ts';
import {
  isEmptySelector,
  type Labels,
  type Requirement,
  requirementsOf,
  type Selector,
  selects,
} from '../../base/selectors.ts';
import { NAMESPACE_NAME } from '../../base/well-known.ts';
import type { AdmissionRequest } from '../../rules/plugin.ts';
import type { MatchResources, NamedRuleWithOperations } from '../../schema/generated/types.ts';
import { isNamespace, labelsOf } from '../../schema/identity.ts';
import { groupOf } from '../../schema/table.ts';
import { oneObject } from '../look-up.ts';
import { namespaceOf, type Resource, resourceOf } from '../resources.ts';

/** A text says why we cannot tell, and completes "It is not checked, because…". */
export type Match = boolean | string;

export const both = (a: Match, b: Match): Match => a && b && (a === true ? b : a);

/** A request, with what matching asks about it. */
export interface Attributes extends Resource {
  request: AdmissionRequest;
  group: string;
  version: string;
  operation: 'CREATE' | 'UPDATE';
  /** Empty for a kind that has none. */
  namespace: string;
  /** As written, if it is in the workspace. */
  namespaceObject(): JsonObject | undefined;
}

export function attributesOf(request: AdmissionRequest): Attributes {
  const { kind, old, surroundings } = request;
  const namespace = namespaceOf(request);
  let found: readonly JsonObject[] | undefined;
  return {
    ...resourceOf(kind, surroundings),
    request,
    group: groupOf(kind.apiVersion),
    version: kind.apiVersion.slice(kind.apiVersion.indexOf('/') + 1),
    operation: old ? 'UPDATE' : 'CREATE',
    namespace,
    namespaceObject: () =>
      (found ??= surroundings.find('Namespace', oneObject, {
        apiVersion: 'v1',
        name: namespace,
      })).at(-1),
  };
}

const lists = (list: readonly string[] = [], value: string) =>
  list.includes('*') || list.includes(value);

export const covers = ({ resources = [] }: NamedRuleWithOperations, plural: string) =>
  lists(resources, plural) || resources.includes('*/*') || resources.includes(`${plural}/*`);

export const mayCover = (match: MatchResources | undefined, plural: string) =>
  match?.resourceRules?.some((rule) => covers(rule, plural)) ?? false;

function matchesButVersion(rule: NamedRuleWithOperations, asked: Attributes): boolean {
  const { scope, resourceNames = [] } = rule;
  return (
    covers(rule, asked.plural) &&
    lists(rule.operations, asked.operation) &&
    lists(rule.apiGroups, asked.group) &&
    scope !== (asked.namespace ? 'Cluster' : 'Namespaced') &&
    (resourceNames.length === 0 || resourceNames.includes(asked.request.object.metadata.name ?? ''))
  );
}

/** The version in which one of the rules sees the object. */
export function versionSeen(
  rules: readonly NamedRuleWithOperations[] = [],
  { matchPolicy }: MatchResources,
  asked: Attributes,
): string | undefined {
  if (rules.length === 0) return undefined;
  const near = rules.filter((rule) => matchesButVersion(rule, asked));
  const versions = [asked.version, ...(matchPolicy === 'Exact' ? [] : asked.versions)];
  return versions.find((version) => near.some((rule) => lists(rule.apiVersions, version)));
}

export const unknownNamespace = ({ namespace }: Attributes) =>
  `the Namespace ${namespace} is not in the workspace`;

const isAboutName = ({ key }: Requirement) => key === NAMESPACE_NAME;

function matchesNamespace(selector: Selector = {}, asked: Attributes): Match {
  const { request, namespace } = asked;
  if (isEmptySelector(selector)) return true;
  if (isNamespace(request.kind)) return selects(selector, request.object.metadata.labels);
  if (!namespace) return true;
  const written = asked.namespaceObject();
  if (written) return selects(selector, { ...labelsOf(written), [NAMESPACE_NAME]: namespace });
  // Its name is the one label that we know.
  const all = requirementsOf(selector);
  const known = all.filter(isAboutName);
  if (!selects({ matchExpressions: known }, { [NAMESPACE_NAME]: namespace })) return false;
  return known.length === all.length || unknownNamespace(asked);
}

/** No label can have this key. */
const HOME = ' namespace';

/** The labels of the object and of the one that it replaces, each with its namespace. */
export const factsAbout = ({ request: { object, old }, namespace }: Attributes): Labels[] =>
  (old ? [object, old] : [object]).map(({ metadata }) => ({
    ...metadata.labels,
    [HOME]: namespace,
  }));

/** Selectors of which one must select some of those facts. A namespace's name bars nothing outside namespaces. */
export function leastDemands(match: MatchResources = {}): Requirement[][] {
  const ofObject = requirementsOf(match.objectSelector ?? {});
  const ofName = requirementsOf(match.namespaceSelector ?? {}).filter(isAboutName);
  if (ofName.length === 0) return [ofObject];
  const homes = [ofName, [{ operator: 'In', values: [''] }]];
  return homes.map((home) => [...ofObject, ...home.map((one) => ({ ...one, key: HOME }))]);
}

export function matches(match: MatchResources | undefined, asked: Attributes): Match {
  if (!match) return true;
  const { object, old } = asked.request;
  const { objectSelector = {}, resourceRules = [], excludeResourceRules } = match;
  if (![object, old].some((one) => one && selects(objectSelector, one.metadata.labels)))
    return false;
  if (versionSeen(excludeResourceRules, match, asked)) return false;
  if (resourceRules.length > 0 && !versionSeen(resourceRules, match, asked)) return false;
  return matchesNamespace(match.namespaceSelector, asked);
}
