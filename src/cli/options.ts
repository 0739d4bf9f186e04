import { parseArgs } from 'node:util';
import { LEVELS } from '../core/admission/pod-security/policy.ts';
import { featureGatesIn } from '../core/base/gates.ts';
import { childOf, stringOf } from '../core/base/json.ts';
import { supportedVersion } from '../core/base/versions.ts';
import { listOf, nearest } from '../core/base/wording.ts';
import { PLUGIN_OPTIONS, type PluginOptions } from '../core/plugins.ts';
import { CHECK_FLAGS } from './flags.ts';

export function choice<T extends string>(
  option: string,
  value: string | undefined,
  choices: readonly T[],
) {
  const chosen = choices.find((one) => one === value);
  if (value !== undefined && !chosen) throw new Error(`--${option} takes ${listOf(choices)}.`);
  return chosen;
}

/** Reads `A=true,B=false`, from an option that may be repeated. */
function gateSettings(lists: string[] = [], names: readonly string[]): Record<string, boolean> {
  const settings = lists
    .flatMap((list) => list.split(','))
    .map((text) => {
      const [name = '', state = ''] = text.split('=');
      if (!names.includes(name)) {
        const near = nearest(name, names);
        throw new Error(
          `No check depends on a gate named ${name}.${near ? ` Did you mean ${near}?` : ''}`,
        );
      }
      return [name, choice(`gate ${name}=`, state, ['true', 'false']) === 'true'];
    });
  return Object.fromEntries(settings);
}

function featureGates(lists: string[] | undefined, version: string): Record<string, boolean> {
  const gates = featureGatesIn(version);
  const names = gates.map(({ name }) => name);
  const wanted = gateSettings(lists, names);
  for (const { name, fixed, byDefault } of gates) {
    if (!fixed || wanted[name] !== !byDefault) continue;
    const why = fixed === 'absent' ? 'does not exist yet' : 'can no longer be switched';
    throw new Error(`The gate ${name} ${why} in Kubernetes ${version}.`);
  }
  return wanted;
}

function pluginOptions(values: object): PluginOptions {
  const entries = PLUGIN_OPTIONS.map((one) => {
    const given = [childOf(values, one.flag) ?? []].flat().map(stringOf);
    const value =
      'values' in one
        ? choice(one.flag, given.at(-1), Object.keys(one.values))
        : gateSettings(given, Object.keys(one.defaults));
    return [one.option, value];
  });
  return Object.fromEntries(entries);
}

export function readOptions(args: string[]) {
  const { values, positionals } = parseArgs({ args, options: CHECK_FLAGS, allowPositionals: true });
  if (positionals.length === 0 && process.stdin.isTTY) {
    throw new Error('Name the files or folders to check, or pipe manifests in.');
  }
  const version = supportedVersion(values.kubernetes);
  return {
    paths: positionals.length > 0 ? positionals : ['-'],
    snapshotPath: values.cluster,
    baselinePaths: values.baseline ?? [],
    format: choice('format', values.format, ['text', 'json', 'sarif']) ?? 'text',
    withHints: values.hints ?? false,
    chart: { values: values.values, release: values.release, namespace: values.namespace },
    cluster: {
      version: values.kubernetes && version,
      gates: featureGates(values.gate, version),
      ...pluginOptions(values),
      podSecurity: choice('pod-security', values['pod-security'], LEVELS),
      serviceRanges: values['service-range'],
      update: choice('update', values.update, ['apply', 'replace']),
      silence: values.silence,
    },
  };
}
