// Kyverno's and Gatekeeper's policies are not run here, so whatever they may see reads unchecked.
import {
  childOf,
  itemsAt,
  itemsOf,
  type Json,
  type JsonObject,
  stringOf,
  valueAt,
} from '../base/json.ts';
import { memoByText } from '../base/memo.ts';
import { selects } from '../base/selectors.ts';
import { someOf } from '../base/wording.ts';
import type { AdmissionRequest, Plugin } from '../rules/plugin.ts';
import type { Index } from '../rules/surroundings.ts';
import { decodeAs } from '../schema/decode-as.ts';
import { identityOf, namespaceIn } from '../schema/identity.ts';
import { groupOf } from '../schema/table.ts';
import { authorOf, reportOnWhole } from './authors.ts';
import { ENGINE_POLICIES, isEnginePolicy } from './cel-policies/extension.ts';
import { covers } from './cel-policies/match.ts';
import { namespaceOf, resourceOf } from './resources.ts';

/** What a policy's filters ask of a request. */
interface Asked {
  kind: string;
  group: string;
  plural: string;
  /** Absent for a workload's pod. */
  name: string | undefined;
  /** Empty for a kind that has none. */
  namespace: string;
  labels: Record<string, string> | undefined;
}

const globOf = memoByText((pattern) => {
  const escaped = pattern.replace(/[$()+.[\\\]^{|}]/g, '\\$&');
  return new RegExp(`^${escaped.replace(/\*+/g, '.*').replaceAll('?', '.')}$`);
});

/** Many wildcards take long to try, and may as well match. */
const fits = (pattern: string, text: string) =>
  pattern.split('*').length > 4 || globOf(pattern).test(text);

const lists = (patterns: Json | undefined, text: string) =>
  itemsOf(patterns).some((pattern) => fits(stringOf(pattern), text));

const allows = (patterns: Json | undefined, text: string | undefined) =>
  !text || itemsOf(patterns).length === 0 || lists(patterns, text);

function maySelect(written: Json | undefined, { labels }: Asked): boolean {
  const selector = decodeAs('LabelSelector', written);
  return /[*?]/.test(JSON.stringify(selector)) || selects(selector, labels);
}

const filtersIn = (block: Json | undefined, key: 'any' | 'all') =>
  itemsAt(block, [key]).map((one) => childOf(one, 'resources'));

/** A kind may be written as `apps/v1/Deployment`, and `Pod/exec` is a subresource. */
function passes(filter: Json | undefined, asked: Asked): boolean {
  const kinds = itemsAt(filter, ['kinds']).map((kind) =>
    stringOf(kind).replace(/\/\*$/, '').replace(/.*\//, ''),
  );
  return (
    allows(kinds, asked.kind) &&
    allows(childOf(filter, 'names'), asked.name) &&
    allows(childOf(filter, 'namespaces'), asked.namespace) &&
    maySelect(childOf(filter, 'selector'), asked)
  );
}

/** Only an exclusion by namespace alone is certain. */
const excludes = (filter: Json | undefined, { namespace }: Asked) =>
  /^\{"resources":\{"namespaces":\[[^\]]*\]\}\}$/.test(JSON.stringify(filter)) &&
  lists(valueAt(filter, ['resources', 'namespaces']), namespace);

function kyvernoRuleSees(rule: Json, asked: Asked): boolean {
  const [match, exclude = null] = [childOf(rule, 'match'), childOf(rule, 'exclude')];
  const [any, all] = [filtersIn(match, 'any'), filtersIn(match, 'all')];
  return (
    ![exclude, ...itemsAt(exclude, ['any'])].some((filter) => excludes(filter, asked)) &&
    (any.length === 0 || any.some((filter) => passes(filter, asked))) &&
    [childOf(match, 'resources'), ...all].every((filter) => passes(filter, asked))
  );
}

function gatekeeperSees(spec: Json | undefined, asked: Asked): boolean {
  const match = childOf(spec, 'match');
  const hasKind = (rows: Json[], groups: string) =>
    rows.length === 0 ||
    rows.some((row) => {
      const listed = childOf(row, groups);
      const isInGroup = itemsOf(listed).length === 0 || lists(listed, asked.group);
      return isInGroup && allows(childOf(row, 'kinds'), asked.kind);
    });
  return (
    hasKind(itemsAt(match, ['kinds']), 'apiGroups') &&
    hasKind(itemsAt(spec, ['applyTo']), 'groups') &&
    childOf(match, 'scope') !== (asked.namespace ? 'Cluster' : 'Namespaced') &&
    allows(childOf(match, 'namespaces'), asked.namespace) &&
    !(asked.namespace && lists(childOf(match, 'excludedNamespaces'), asked.namespace)) &&
    maySelect(childOf(match, 'labelSelector'), asked)
  );
}

function sees(policy: JsonObject, asked: Asked): boolean {
  const { apiVersion, kind } = identityOf(policy);
  if (apiVersion.includes('gatekeeper.sh')) return gatekeeperSees(policy.spec, asked);
  const isNamespaced = kind === 'Policy' || kind.startsWith('Namespaced');
  if (isNamespaced && namespaceIn(policy) !== asked.namespace) return false;
  return (
    itemsAt(policy, ['spec', 'rules']).some((rule) => kyvernoRuleSees(rule, asked)) ||
    itemsAt(policy, ['spec', 'matchConstraints', 'resourceRules']).some(
      (rule) =>
        lists(childOf(rule, 'apiGroups'), asked.group) &&
        covers({ resources: itemsAt(rule, ['resources']).map(stringOf) }, asked.plural),
    )
  );
}

const seeing: Index<Asked, JsonObject> = (all) => (asked) =>
  all.filter((policy) => sees(policy, asked));

const anyAtAll: Index<null, true> = () => () => [true];

function askedIn(request: AdmissionRequest): Asked {
  const { kind, object, owner, surroundings } = request;
  const { name, labels } = object.metadata;
  return {
    kind: kind.kind,
    group: groupOf(kind.apiVersion),
    plural: resourceOf(kind, surroundings).plural,
    name: owner ? undefined : name,
    namespace: namespaceOf(request),
    labels,
  };
}

export const policyEngines: Plugin = {
  followsPod: (_pod, around) => around.find(ENGINE_POLICIES, anyAtAll, null).length > 0,
  admit(request, at) {
    if (isEnginePolicy(request.kind)) return;
    const authors = request.surroundings
      .find(ENGINE_POLICIES, seeing, askedIn(request))
      .map((policy) => authorOf(policy, ['spec'], 'admissionPolicy'));
    const [by] = authors;
    if (!by) return;
    const message = `${someOf(authors.map(({ label }) => label))} may refuse or change ${request.owner ? 'its pods' : 'this'}. Kyverno’s and Gatekeeper’s policies are not run here.`;
    reportOnWhole(request, at, { source: 'unchecked', reason: 'PolicyEngine', message, by });
  },
};
