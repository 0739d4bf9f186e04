import { type Gates, gatesFor } from '../base/gates.ts';
import { type Cidr, parseCidr } from '../base/ip.ts';
import { deepEqual, type JsonObject } from '../base/json.ts';
import { supportedVersion } from '../base/versions.ts';
import { strategyFor } from '../kinds/registry.ts';
import { serviceRangesFault } from '../kinds/service/ranges.ts';
import type { Kind, Plugin } from '../rules/plugin.ts';
import { loadSchema } from '../schema/built-in.ts';
import type { KindId, Schema } from '../schema/table.ts';
import type { UpdateMode } from '../update/try-out.ts';
import type { AnalyzeOptions } from './analysis.ts';

/** The workspace's objects, as written. */
export type ObjectsByKind = ReadonlyMap<string, readonly JsonObject[]>;

/** Everything besides the object that decides the server's answer. It never changes, so answers are cached by it. */
export interface Cluster {
  options: AnalyzeOptions;
  version: string;
  gates: Gates;
  schema: Schema;
  /** Empty if they are not known. */
  serviceRanges: readonly Cidr[];
  plugins: readonly Plugin[];
  update: UpdateMode;
  /** Only where a plugin looks objects up. An answer depends on just those that it found. */
  objects?: ObjectsByKind;
}

function readServiceRanges(texts: readonly string[] = []): Cidr[] {
  const fault = serviceRangesFault(texts);
  if (fault) throw new RangeError(fault);
  return texts.flatMap((text) => parseCidr(text) ?? []);
}

export async function createCluster(
  options: AnalyzeOptions,
  plugins: readonly Plugin[],
): Promise<Cluster> {
  const version = supportedVersion(options.version);
  return {
    options,
    version,
    gates: gatesFor(version, options.gates),
    schema: await loadSchema(version),
    serviceRanges: readServiceRanges(options.serviceRanges),
    plugins,
    update: options.update ?? 'apply',
  };
}

export function kindIn(cluster: Cluster, { apiVersion, kind }: KindId): Kind | undefined {
  const builtIn = cluster.schema.kind(apiVersion, kind);
  const strategy = builtIn && strategyFor(apiVersion, kind);
  if (strategy)
    return { apiVersion, kind, namespaced: builtIn.namespaced, shape: builtIn.shape, strategy };
  // A plugin may also bring the rules of a built-in kind, so that they load only when needed.
  for (const plugin of cluster.plugins) {
    const added = plugin.kind?.(apiVersion, kind);
    if (added) return added;
  }
  return builtIn;
}

const admissionOf = ({ plugins }: Cluster) =>
  plugins.filter((plugin) => 'mutate' in plugin || 'admit' in plugin);

function admitAlike(a: Plugin, b: Plugin | undefined, stored: JsonObject | undefined): boolean {
  if (a === b) return true;
  if (!stored || !a.inputsFor || !b?.inputsFor) return false;
  return deepEqual(a.inputsFor(stored), b.inputsFor(stored));
}

/** Whether two clusters give the same answer for an object, as when another namespace or kind is edited. */
export function treatAlike(a: Cluster, b: Cluster, id: KindId, stored?: JsonObject): boolean {
  if (a === b) return true;
  const [before, after] = [admissionOf(a), admissionOf(b)];
  if (!deepEqual(a.options, b.options) || before.length !== after.length) return false;
  if (!before.every((plugin, index) => admitAlike(plugin, after[index], stored))) return false;
  const shape = kindIn(a, id)?.shape;
  return shape !== undefined && shape === kindIn(b, id)?.shape;
}
