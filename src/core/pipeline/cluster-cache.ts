import { sameItems } from '../base/collections.ts';
import { deepEqual, type JsonObject } from '../base/json.ts';
import type { Plugin } from '../rules/plugin.ts';
import type { AnalyzeOptions } from './analysis.ts';
import { type Cluster, createCluster } from './cluster.ts';
import type { TargetObject } from '../render/object.ts';
import { type Extension, EXTENSIONS } from './extensions.ts';
import { indexByKind } from './surroundings.ts';

/** Gives the same `Cluster` for as long as the options, and the objects that plugins read, stay the same. */
export function createClusterCache() {
  const loaded = new Map<Extension, { inputs: JsonObject[]; plugin: Plugin }>();
  let last: Cluster | undefined;

  return async (entries: readonly TargetObject[], options: AnalyzeOptions): Promise<Cluster> => {
    if (!deepEqual(last?.options, options)) {
      last = undefined;
      loaded.clear();
    }
    const identities = entries.map((entry) => entry.identity);
    const plugins: Plugin[] = [];
    let looksAround = false;
    for (const extension of EXTENSIONS) {
      if (!extension.isNeeded(identities, options)) continue;
      const inputs = entries
        .filter(({ identity }) => extension.reads(identity))
        .flatMap(({ value }) => (value ? [value] : []));
      let built = loaded.get(extension);
      if (!built || !sameItems(built.inputs, inputs)) {
        loaded.set(extension, (built = { inputs, plugin: await extension.load(inputs, options) }));
      }
      plugins.push(built.plugin);
      looksAround ||= extension.looksAround ?? false;
    }
    if (!last || !sameItems(last.plugins, plugins)) last = await createCluster(options, plugins);
    if (looksAround) last = { ...last, objects: indexByKind(entries, last.objects) };
    return last;
  };
}
