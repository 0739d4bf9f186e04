import { featureGatesIn, isOn, type Overrides } from '../../core/base/gates.ts';
import { childOf } from '../../core/base/json.ts';
import { DEFAULT_VERSION } from '../../core/base/versions.ts';
import { count } from '../../core/base/wording.ts';
import { PLUGIN_OPTIONS, PLUGINS } from '../../core/plugins.ts';
import type { Extension } from '../../core/rules/plugin.ts';
import type { Settings } from '../../persist/workspace.ts';

/** Every setting of the dialog, at its default. */
export const DEFAULTS: Settings = {
  podSecurity: undefined,
  serviceRanges: undefined,
  gates: undefined,
  ...Object.fromEntries(PLUGIN_OPTIONS.map(({ option }) => [option, undefined])),
};

export function switchedGates({ version = DEFAULT_VERSION, gates }: Settings) {
  return featureGatesIn(version).filter((gate) => isOn(gate, gates) !== gate.byDefault);
}

export function settingsOf({ title, choice, gates }: Extension<never>, settings: Settings) {
  const choices = Object.entries(choice?.values ?? {}).map(([value, label]) => ({ value, label }));
  const chosen =
    choices.find(({ value }) => choice && value === childOf(settings, choice.option)) ?? choices[0];
  const overrides = gates && (childOf(settings, gates.option) as Overrides | undefined);
  const switched = Object.entries(gates?.defaults ?? {}).filter(
    ([name, on]) => overrides?.[name] === !on,
  );
  const difference =
    chosen && chosen !== choices[0]
      ? chosen.label
      : switched.length > 0 && count(switched.length, `${title} gate`);
  return { choices, chosen, overrides, difference };
}

/** A few words on each setting that is not at its default. */
export function differencesIn(settings: Settings): string[] {
  const { podSecurity = 'privileged', serviceRanges = [] } = settings;
  const switched = switchedGates(settings).length;
  return [
    podSecurity !== 'privileged' && podSecurity,
    serviceRanges.length > 0 && count(serviceRanges.length, 'Service range'),
    switched > 0 && count(switched, 'gate'),
    ...PLUGINS.map((plugin) => settingsOf(plugin, settings).difference),
  ].filter((words) => words !== false);
}
