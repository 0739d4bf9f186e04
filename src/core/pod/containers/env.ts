import { dataKey, dnsLabel, dnsSubdomain, type Format, nameFormat } from '../../base/formats.ts';
import { nameOf, repeats } from '../../base/repeats.ts';
import { listOf, quoted } from '../../base/wording.ts';
import { type Cursor, HERE, type Rule } from '../../rules/cursor.ts';
import { prefixFault } from '../../rules/metadata.ts';
import type * as api from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';
import { ENV_FIELDS, validateFieldRef, validateResourceFieldRef } from './field-references.ts';
import { noBacksteps } from '../formats.ts';
import { THE_LIST } from '../spelling.ts';

const SOURCES = [
  'configMapKeyRef',
  'secretKeyRef',
  'fieldRef',
  'resourceFieldRef',
  'fileKeyRef',
] as const;

/** Matches IsRelaxedEnvVarName. */
export const anyEnvName = nameFormat({
  subject: 'A variable’s name',
  syntax: /^[ -<>-~]+$/,
  maxLength: Infinity,
  stray: /[^ -<>-~]/u,
  alphabet: 'printable ASCII characters other than the equals sign',
  arrangement: 'be plain text',
});

/** Matches IsEnvVarName. */
export const classicEnvName = nameFormat({
  subject: 'A variable’s name',
  syntax: /^(?!\d|\.$|\.\.)[-\w.]+$/,
  maxLength: Infinity,
  stray: /[^-\w.]/u,
  alphabet: 'letters, digits, underscores, hyphens and dots',
  arrangement: 'not start with a digit or two dots, or be a single dot',
});

const envNameFormat = (at: Cursor<unknown>, { allow }: PodContext): Format =>
  at.gates.RelaxedEnvironmentVariableValidation || allow.envNames ? anyEnvName : classicEnvName;

const validateKeyRef: Rule<api.SecretKeySelector, string> = ({ name = '' }, at, kind) => {
  if (name) at.format('name', dnsSubdomain);
  else at.invalid('name', `Name the ${kind}.`);
  at.filled('key', 'Name the key to read.', dataKey);
};

// Matches validateFileKeySelector and validateFileKeyRefVolumes.
const validateFileKeyRef: Rule<api.FileKeySelector, PodContext> = (
  { volumeName },
  at,
  { volumes },
) => {
  at.filled('key', 'Name the variable to read from the file.', anyEnvName);
  at.filled('path', 'Give the file’s path in the volume.', noBacksteps);
  at.filled('volumeName', 'Name the volume that holds the file.', dnsLabel);
  const volume = volumes.get(volumeName)?.volume;
  if (!volume) at.notFound('volumeName', `The pod has no volume named ${quoted(volumeName)}.`);
  else if (!volume.emptyDir) at.invalid('volumeName', 'The file must be in an emptyDir volume.');
};

const validateValueFrom: Rule<api.EnvVarSource, PodContext> = (_source, at, context) => {
  at.field('fieldRef', validateFieldRef, ENV_FIELDS);
  at.field('resourceFieldRef', validateResourceFieldRef, 'env');
  at.field('configMapKeyRef', validateKeyRef, 'ConfigMap');
  at.field('secretKeyRef', validateKeyRef, 'Secret');
  at.field('fileKeyRef', validateFileKeyRef, context);
};

export const validateEnvVar: Rule<api.EnvVar, PodContext> = ({ value, valueFrom }, at, context) => {
  at.filled('name', 'Give this variable a name.', envNameFormat(at, context));
  if (!valueFrom) return;
  at.field('valueFrom', validateValueFrom, context);
  let sources = 0;
  for (const source of SOURCES) if (valueFrom[source]) sources++;
  if (sources !== 1) {
    const offered = SOURCES.filter((source) => source !== 'fileKeyRef' || at.gates.EnvFiles);
    at.invalid('valueFrom', `Give exactly one of ${listOf(offered)}.`, { onKey: true });
  } else if (value) {
    const fixes = [at.fixRemoving('value', false)];
    at.as('valueFrom').invalid('value', 'Keep either value or valueFrom, not both.', { fixes });
  }
};

/** The server checks this name as if it were a prefix, so it may end in a hyphen. */
const sourceName: Format = (name) => prefixFault(name, dnsSubdomain);

const validateEnvSource: Rule<api.SecretEnvSource> = (_source, at) => {
  at.filled('name', 'Name the object to read the variables from.', sourceName);
};

export const validateEnvFrom: Rule<api.EnvFromSource, PodContext> = (source, at, context) => {
  at.format('prefix', envNameFormat(at, context));
  at.field('configMapRef', validateEnvSource);
  at.field('secretRef', validateEnvSource);
  if (!source.configMapRef === !source.secretRef) {
    at.as(THE_LIST).invalid(HERE, 'Give exactly one of configMapRef or secretRef in each item.');
  }
};

/** A repeat is fine where it builds on the earlier value, as in `$(PATH):/opt/bin`. */
export const warnAboutEnv: Rule<api.EnvVar[]> = (env, at) => {
  for (const index of repeats(env, nameOf)) {
    const { name = '', value = '' } = env[index] ?? {};
    const reference = `$(${name})`;
    if (value !== reference && value.includes(reference)) continue;
    const message = `${quoted(name)} is already set above. This one wins, and kubectl apply may lose either. Keep only one.`;
    at.as(`[${index}]`).warn([index, 'name'], message);
  }
};
