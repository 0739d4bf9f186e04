// An account's grants as rows of resources, each with its verbs.
import { groupBy, lastOfEach } from '../base/collections.ts';
import type { Grant } from './grants.ts';
import { takeoverBy } from './takeovers.ts';

export interface PermissionRow {
  /** Empty for the whole cluster. */
  namespace: string;
  /** As kubectl writes it, such as `deployments.apps/scale`, or else a URL. */
  resource: string;
  /** Empty for all. */
  names: readonly string[];
  verbs: { verb: string; grant: Grant; takeover?: string }[];
}

const VERBS = '* get list watch create update patch delete deletecollection'.split(' ');
const rank = (verb: string) => (VERBS.includes(verb) ? VERBS.indexOf(verb) : VERBS.length);

/** Each verb on each resource of a rule, as a rule of its own. */
function* cellsOf(grant: Grant) {
  const { namespace, rule } = grant;
  const { apiGroups = [], resources = [], resourceNames: names = [], nonResourceURLs = [] } = rule;
  for (const verb of rule.verbs ?? []) {
    for (const url of namespace ? [] : nonResourceURLs)
      yield { namespace, resource: url, names, verb, grant, takeover: undefined };
    for (const group of apiGroups)
      for (const one of resources) {
        const alone = { ...rule, verbs: [verb], apiGroups: [group], resources: [one] };
        const resource = group ? one.replace(/\/|$/, (end) => `.${group}${end}`) : one;
        const takeover = takeoverBy({ namespace, rule: alone });
        yield { namespace, resource, names, verb, grant, takeover };
      }
  }
}

/** The whole cluster comes first, and in each scope the rows that amount to a takeover. */
export function tableOf(grants: readonly Grant[]): PermissionRow[] {
  const cells = grants.flatMap((grant) => [...cellsOf(grant)]);
  const rows = groupBy(cells, (cell) =>
    JSON.stringify([cell.namespace, cell.resource, cell.names]),
  );
  const isSafe = ({ verbs }: PermissionRow) => Number(!verbs.some(({ takeover }) => takeover));
  return [...rows.values()]
    .flatMap((row): PermissionRow[] => {
      const verbs = lastOfEach(row.toReversed(), ({ verb }) => verb);
      verbs.sort((a, b) => rank(a.verb) - rank(b.verb));
      return row.slice(0, 1).map(({ namespace, resource, names }) => ({
        namespace,
        resource,
        names,
        verbs,
      }));
    })
    .sort(
      (a, b) =>
        a.namespace.localeCompare(b.namespace) ||
        isSafe(a) - isSafe(b) ||
        a.resource.localeCompare(b.resource),
    );
}
