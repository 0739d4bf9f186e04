import { featureGatesIn } from '../base/gates.ts';
import { didYouMean, nearest } from '../base/wording.ts';

export function unknownGateFault(name: string, names: readonly string[]): string | undefined {
  if (names.includes(name)) return undefined;
  return `No check depends on a gate named ${name}.${didYouMean(nearest(name, names))}`;
}

/** Why a version's server cannot have a feature gate in that state. */
export function featureGateFault(name: string, isOn: boolean, version: string): string | undefined {
  const gates = featureGatesIn(version);
  const gate = gates.find((one) => one.name === name);
  const names = gates.map((one) => one.name);
  if (!gate?.fixed || isOn === gate.byDefault) return unknownGateFault(name, names);
  const why = gate.fixed === 'absent' ? 'does not exist yet' : 'can no longer be switched';
  return `The gate ${name} ${why} in Kubernetes ${version}.`;
}
