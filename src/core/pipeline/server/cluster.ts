import { type Gates, gatesFor } from '../../base/gates.ts';
import { type Cidr, parseCidr } from '../../base/ip.ts';
import { memoByObject } from '../../base/memo.ts';
import { supportedVersion } from '../../base/versions.ts';
import { STRATEGIES, strategyFor } from '../../kinds/registry.ts';
import { serviceRangesFault } from '../../kinds/service/ranges.ts';
import type { Kind, Plugin } from '../../rules/plugin.ts';
import type { Surroundings } from '../../rules/surroundings.ts';
import { loadSchema } from '../../schema/built-in.ts';
import type { KindId, Schema } from '../../schema/table.ts';
import type { LiveCluster } from '../../snapshot/live.ts';
import type { Applier } from '../../update/applier.ts';
import type { serverSideApply } from '../../update/server-side/apply.ts';
import type { UpdateMode } from '../../update/try-out.ts';
import type { AnalyzeOptions } from '../analysis.ts';
import type { blameAuthors } from './blame-authors.ts';
import type { withPod } from './workload-pod.ts';

/** What the options and a target's applier decide. It never changes, and so answers are kept by it. */
export interface Server {
  version: string;
  gates: Gates;
  schema: Schema;
  /** Empty if they are not known. */
  serviceRanges: readonly Cidr[];
  plugins: readonly Plugin[];
  /** Loads with the first plugin that may change an object. */
  blameAuthors?: typeof blameAuthors;
  /** Loads with the first plugin that follows pods. */
  withPod?: typeof withPod;
  /** The user's own cluster. */
  live?: LiveCluster;
  /** Absent if the user chose none. */
  update: UpdateMode | undefined;
  applier: Applier;
  /** Its code loads only where an object may be sent that way. */
  serverSideApply?: typeof serverSideApply;
}

/** Everything besides the object that decides the server's answer. */
export interface Cluster extends Server {
  surroundings: Surroundings;
}

/** For a review on the side, whose remarks do not count. */
export const aside = (cluster: Cluster, more?: Partial<Surroundings>): Cluster => ({
  ...cluster,
  surroundings: { ...cluster.surroundings, ...more, remark() {} },
});

function readServiceRanges(texts: readonly string[] = []): Cidr[] {
  const fault = serviceRangesFault(texts);
  if (fault) throw new RangeError(fault);
  return texts.flatMap((text) => parseCidr(text) ?? []);
}

export async function createServer(options: AnalyzeOptions): Promise<Server> {
  const { snapshot } = options;
  const version = supportedVersion(options.version);
  const live =
    snapshot && (await import('../../snapshot/live.ts')).liveCluster(snapshot, version, options);
  return {
    version,
    gates: gatesFor(version, options.gates),
    schema: await loadSchema(version, options.gates),
    serviceRanges: readServiceRanges(options.serviceRanges),
    plugins: [],
    live,
    update: options.update,
    applier: 'kubectl',
  };
}

const strategiesWith = memoByObject((plugins: readonly Plugin[]) => [
  ...STRATEGIES,
  ...plugins.flatMap(({ strategies = [] }) => strategies),
]);

export function kindIn(cluster: Cluster, { apiVersion, kind }: KindId): Kind | undefined {
  if (cluster.live?.lacks({ apiVersion, kind }, cluster.surroundings)) return undefined;
  const builtIn = cluster.schema.kind(apiVersion, kind);
  const strategy = builtIn && strategyFor(builtIn, strategiesWith(cluster.plugins));
  if (strategy)
    return { apiVersion, kind, namespaced: builtIn.namespaced, shape: builtIn.shape, strategy };
  // A plugin may also bring the rules of a built-in kind, so that they load only when needed.
  for (const plugin of cluster.plugins) {
    const added = plugin.kind?.(apiVersion, kind, cluster.surroundings);
    if (added) return added;
  }
  return builtIn;
}
