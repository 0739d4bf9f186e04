import { parseArgs } from 'node:util';
import { LEVELS } from '../core/admission/pod-security/policy.ts';
import { childOf, mapOf, stringOf } from '../core/base/json.ts';
import { supportedVersion } from '../core/base/versions.ts';
import { listOf } from '../core/base/wording.ts';
import { PLUGIN_OPTIONS, type PluginOptions } from '../core/plugins.ts';
import { featureGateFault, unknownGateFault } from '../core/settings/gates.ts';
import type { ClusterSettings } from '../core/settings/read.ts';
import { UPDATE_MODES } from '../core/update/try-out.ts';
import { FAIL_ON } from './fail-on.ts';
import { CHECK_FLAGS, type INPUT_FLAGS } from './flags.ts';
import { STANDARD_INPUT } from './inputs.ts';

export function choice<T extends string>(
  option: string,
  value: string | undefined,
  choices: readonly T[],
) {
  const chosen = choices.find((one) => one === value);
  if (value !== undefined && !chosen) throw new Error(`--${option} takes ${listOf(choices)}.`);
  return chosen;
}

type Switches = Readonly<Record<string, boolean>>;

const itemsIn = (lists: readonly string[] = []) => lists.flatMap((list) => list.split(','));

/** Reads `A=true,B=false`, from an option that may be repeated. */
function switches(
  lists: string[] | undefined,
  faultOf: (name: string, isOn: boolean) => string | undefined,
  earlier: Switches = {},
): Switches {
  const given = itemsIn(lists).map((text) => {
    const [name = '', state = ''] = text.split('=');
    return [name, choice(`gate ${name}=`, state, ['true', 'false']) === 'true'] as const;
  });
  const all = { ...earlier, ...Object.fromEntries(given) };
  const fault = Object.entries(all)
    .map(([name, isOn]) => faultOf(name, isOn))
    .find(Boolean);
  if (fault) throw new Error(fault);
  return all;
}

function pluginOptions(values: object, settings: ClusterSettings): PluginOptions {
  const entries = PLUGIN_OPTIONS.map((one) => {
    const given = [childOf(values, one.flag) ?? []].flat().map(stringOf);
    const earlier = childOf(settings, one.option);
    if ('values' in one)
      return [one.option, choice(one.flag, given.at(-1), Object.keys(one.values)) ?? earlier];
    const gates = switches(given, (name) => unknownGateFault(name, Object.keys(one.defaults)));
    return [one.option, { ...mapOf(earlier), ...gates }];
  });
  return Object.fromEntries(entries);
}

/** What `parseArgs` makes of the options that say what to read, and for which cluster. */
export type InputValues = ReturnType<typeof parseArgs<{ options: typeof INPUT_FLAGS }>>['values'];

/** Each option wins over its setting. */
export function clusterOptions(values: InputValues, settings: ClusterSettings = {}) {
  const chosen = values.kubernetes ?? settings.version;
  const version = supportedVersion(chosen);
  const gateFault = (name: string, isOn: boolean) => featureGateFault(name, isOn, version);
  return {
    version: chosen === undefined ? undefined : version,
    gates: switches(values.gate, gateFault, settings.gates),
    ...pluginOptions(values, settings),
    podSecurity: choice('pod-security', values['pod-security'], LEVELS) ?? settings.podSecurity,
    serviceRanges: values['service-range'] ?? settings.serviceRanges,
    update: choice('update', values.update, UPDATE_MODES) ?? settings.update,
  };
}

const FORMATS = ['text', 'json', 'sarif', 'github'] as const;

export type Format = (typeof FORMATS)[number];

export function readOptions(args: string[]) {
  const { values, positionals } = parseArgs({ args, options: CHECK_FLAGS, allowPositionals: true });
  if (positionals.length === 0 && process.stdin.isTTY) {
    throw new Error('Name the files or folders to check, or pipe manifests in.');
  }
  const paths = positionals.length > 0 ? positionals : [STANDARD_INPUT];
  if (values.fix && paths.includes(STANDARD_INPUT))
    throw new Error('--fix writes to files, so it cannot take standard input.');
  return {
    paths,
    values,
    format: choice('format', values.format, FORMATS) ?? 'text',
    failOn: itemsIn(values['fail-on']).flatMap((level) => choice('fail-on', level, FAIL_ON) ?? []),
  };
}
