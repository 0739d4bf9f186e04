import { DEFAULT_KRUISE_PROFILE, KRUISE_GATES } from '../../core/admission/kruise/profiles.ts';
import { featureGatesIn, isOn } from '../../core/base/gates.ts';
import { DEFAULT_VERSION } from '../../core/base/versions.ts';
import { count } from '../../core/base/wording.ts';
import type { Settings } from '../../persist/workspace.ts';

/** Every setting of the dialog, at its default. */
export const DEFAULTS: Settings = {
  podSecurity: undefined,
  serviceRanges: undefined,
  gates: undefined,
  kruise: undefined,
  kruiseGates: undefined,
  policyScope: undefined,
};

export function switchedGates({ version = DEFAULT_VERSION, gates }: Settings) {
  return featureGatesIn(version).filter((gate) => isOn(gate, gates) !== gate.byDefault);
}

export function kruiseDifference({ kruise = DEFAULT_KRUISE_PROFILE, kruiseGates }: Settings) {
  if (kruise !== DEFAULT_KRUISE_PROFILE) return `Kruise ${kruise}`;
  const switched = Object.entries(KRUISE_GATES).filter(([name, on]) => kruiseGates?.[name] === !on);
  return switched.length > 0 && count(switched.length, 'Kruise gate');
}

/** A few words on each setting that is not at its default. */
export function differencesIn(settings: Settings): string[] {
  const { podSecurity = 'privileged', serviceRanges = [] } = settings;
  const switched = switchedGates(settings).length;
  return [
    podSecurity !== 'privileged' && podSecurity,
    serviceRanges.length > 0 && count(serviceRanges.length, 'Service range'),
    switched > 0 && count(switched, 'gate'),
    kruiseDifference(settings),
    settings.policyScope === 'all' && 'policies reach all',
  ].filter((words) => words !== false);
}
