// Volumes whose files the kubelet writes: ConfigMaps, Secrets and the downward API.
import { HERE, type Rule } from '../../rules/cursor.ts';
import type * as api from '../../schema/generated/types.ts';
import {
  validateFieldRef,
  validateResourceFieldRef,
  VOLUME_FIELDS,
} from '../containers/field-references.ts';
import { projectedPath } from '../formats.ts';
import { MAX_ID } from '../security/security-context.ts';
import { eachUnnumbered } from '../spelling.ts';

export const FILE_SOURCES = ['secret', 'configMap', 'downwardAPI'] as const;

const MAX_MODE = 0o777;
/** Modes that people mean in octal, and that are within range as decimal numbers too. */
const LOOKS_OCTAL = [400, 440, 444, 500, 510];

const permissions = (mode: number) =>
  'rwxrwxrwx'.replace(/./g, (letter, index: number) => (mode & (256 >> index) ? letter : '-'));

const validateMode: Rule<number> = (mode, at) => {
  const isInRange = mode >= 0 && mode <= MAX_MODE;
  if (isInRange && !LOOKS_OCTAL.includes(mode)) return;
  if (!/^[0-7]{3}$/.test(String(mode))) {
    return at.invalid(HERE, 'Use a mode from 0 to 0777 in octal, which is 511 in decimal.');
  }
  const meant = parseInt(String(mode), 8);
  const fixes = [
    { ...at.fixTo(HERE, meant, !isInRange), title: `Change to ${meant}, which is 0${mode}` },
  ];
  const remedy = `For ${permissions(meant)}, write 0${mode} or ${meant}.`;
  if (isInRange) {
    const message = `Without a leading zero, ${mode} is decimal and means ${permissions(mode)}. ${remedy}`;
    at.advise('DecimalMode', HERE, message, { fixes });
  } else {
    at.invalid(HERE, `Without a leading zero, ${mode} is decimal and too large. ${remedy}`, {
      fixes,
    });
  }
};

export const validateFileDefaults: Rule<
  Pick<api.SecretVolumeSource, 'defaultMode' | 'defaultUser'>
> = (_volume, at) => {
  at.field('defaultMode', validateMode);
  at.range('defaultUser', 0, MAX_ID);
};

export const validateKeyToPath: Rule<api.KeyToPath> = (_item, at) => {
  at.filled('key', 'Name the key to put in a file.');
  at.filled('path', 'Give the file a name.', projectedPath);
  at.field('mode', validateMode);
  at.range('user', 0, MAX_ID);
};

export const validateSecretVolume: Rule<api.SecretVolumeSource> = (volume, at) => {
  at.filled('secretName', 'Name the Secret, in secretName.');
  validateFileDefaults(volume, at);
  at.each('items', validateKeyToPath);
};

export const validateConfigMapVolume: Rule<api.ConfigMapVolumeSource> = (volume, at) => {
  at.filled('name', 'Name the ConfigMap.');
  validateFileDefaults(volume, at);
  at.each('items', validateKeyToPath);
};

const validateDownwardApiFile: Rule<api.DownwardAPIVolumeFile> = (
  { fieldRef, resourceFieldRef },
  at,
) => {
  at.filled('path', 'Give the file a name.', projectedPath);
  at.field('mode', validateMode);
  at.range('user', 0, MAX_ID);
  if (fieldRef) at.field('fieldRef', validateFieldRef, VOLUME_FIELDS);
  else at.field('resourceFieldRef', validateResourceFieldRef, 'volume');
  if (fieldRef && resourceFieldRef) at.invalid(HERE, 'Keep either fieldRef or resourceFieldRef.');
  if (!fieldRef && !resourceFieldRef) at.required(HERE, 'Give fieldRef or resourceFieldRef.');
};

const validateFileList = eachUnnumbered(validateDownwardApiFile);

/** The server leaves `items[0]` out of its paths. */
export const validateDownwardApiFiles: Rule<api.DownwardAPIProjection> = (_source, at) => {
  at.as('').field('items', validateFileList);
};

export const validateDownwardApiVolume: Rule<api.DownwardAPIVolumeSource> = (volume, at) => {
  validateFileDefaults(volume, at);
  validateDownwardApiFiles(volume, at);
};
