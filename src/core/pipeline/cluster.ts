import { type Gates, gatesFor } from '../base/gates.ts';
import { type Cidr, parseCidr } from '../base/ip.ts';
import { supportedVersion } from '../base/versions.ts';
import { strategyFor } from '../kinds/registry.ts';
import type { Kind, Plugin } from '../rules/plugin.ts';
import { loadSchema } from '../schema/built-in.ts';
import type { KindId, Schema } from '../schema/table.ts';
import type { UpdateMode } from '../update/try-out.ts';
import type { AnalyzeOptions } from './analysis.ts';

/** Everything besides the object that decides the server's answer. It never changes, so answers are cached by it. */
export interface Cluster {
  version: string;
  gates: Gates;
  schema: Schema;
  /** Empty if they are not known. */
  serviceRanges: readonly Cidr[];
  plugins: readonly Plugin[];
  update: UpdateMode;
}

export async function createCluster(
  options: AnalyzeOptions,
  plugins: readonly Plugin[],
): Promise<Cluster> {
  const version = supportedVersion(options.version);
  return {
    version,
    gates: gatesFor(version, options.gates),
    schema: await loadSchema(version),
    serviceRanges: options.serviceRanges?.flatMap((range) => parseCidr(range) ?? []) ?? [],
    plugins,
    update: options.update ?? 'apply',
  };
}

export function kindIn(cluster: Cluster, { apiVersion, kind }: KindId): Kind | undefined {
  const builtIn = cluster.schema.kind(apiVersion, kind);
  const strategy = builtIn && strategyFor(apiVersion, kind);
  if (strategy) return { ...builtIn, strategy };
  // A plugin may also bring the rules of a built-in kind, so that they load only when needed.
  for (const plugin of cluster.plugins) {
    const added = plugin.kind?.(apiVersion, kind);
    if (added) return added;
  }
  return builtIn;
}
