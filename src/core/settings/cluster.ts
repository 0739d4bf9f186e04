import { itemsOf, type JsonObject, mapOf, stringOf } from '../base/json.ts';
import { DEFAULT_VERSION, supportedVersion } from '../base/versions.ts';
import { serviceRangesFault } from '../kinds/service/ranges.ts';
import { PLUGINS } from '../plugins.ts';
import type { Fault } from './decode.ts';
import { featureGateFault, unknownGateFault } from './gates.ts';

/** The settings under `cluster` that hold up. Each has the name of its option. */
export function checkedCluster(written: JsonObject, report: (fault: Fault) => void): JsonObject {
  const cluster = { ...written };
  function refuse(key: string, message: string | undefined): void {
    if (!message) return;
    report({ path: ['cluster', key], message });
    delete cluster[key];
  }
  function checkGates(key: string, faultOf: (name: string, isOn: boolean) => string | undefined) {
    if (!cluster[key]) return;
    const kept = Object.entries(mapOf(cluster[key])).filter(([name, isOn]) => {
      const message = faultOf(name, isOn === true);
      if (message) report({ path: ['cluster', key, name], message, key: {} });
      return !message;
    });
    cluster[key] = Object.fromEntries(kept);
  }

  try {
    if ('version' in cluster) cluster.version = supportedVersion(stringOf(cluster.version));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    refuse('version', error.message);
  }
  const version = stringOf(cluster.version) || DEFAULT_VERSION;
  checkGates('gates', (name, isOn) => featureGateFault(name, isOn, version));
  for (const { gates } of PLUGINS)
    if (gates)
      checkGates(gates.option, (name) => unknownGateFault(name, Object.keys(gates.defaults)));
  refuse('serviceRanges', serviceRangesFault(itemsOf(cluster.serviceRanges).map(stringOf)));
  return cluster;
}
