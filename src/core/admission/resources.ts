// How the server's URLs name a kind, and the namespace of a request.
import { memoByText } from '../base/memo.ts';
import { DEFAULT_NAMESPACE } from '../base/well-known.ts';
import { defining, readDefinition } from '../custom/definition.ts';
import type { AdmissionRequest } from '../rules/plugin.ts';
import type { Surroundings } from '../rules/surroundings.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { regularPlural } from '../schema/plural.ts';
import { groupOf, type KindId } from '../schema/table.ts';

export interface Resource {
  plural: string;
  /** All that serve it. */
  versions: readonly string[];
  /** Absent for a kind that the workspace does not define. */
  namespaced?: boolean;
}

const builtInsNamed = memoByText((kind) => builtInSchema.kinds().filter((id) => id.kind === kind));

export function resourceOf({ apiVersion, kind }: KindId, surroundings: Surroundings): Resource {
  const namespaced = builtInSchema.kind(apiVersion, kind)?.namespaced;
  const written =
    namespaced === undefined &&
    surroundings.find('CustomResourceDefinition', defining, { apiVersion, kind }).at(-1);
  if (written) {
    const { names, scope, versions = [] } = readDefinition(written).object.spec;
    const served = versions.filter((one) => one.served).map(({ name }) => name);
    return { plural: names.plural, versions: served, namespaced: scope !== 'Cluster' };
  }
  const versions = builtInsNamed(kind)
    .filter((id) => groupOf(id.apiVersion) === groupOf(apiVersion))
    .map((id) => id.apiVersion.replace(/.*\//, ''));
  return { plural: regularPlural(kind), versions, namespaced };
}

/** Where the object goes. Empty for a kind that has no namespaces. */
export const namespaceOf = ({ kind, object, old }: AdmissionRequest) =>
  kind.namespaced ? object.metadata.namespace || old?.metadata.namespace || DEFAULT_NAMESPACE : '';
