import { dnsLabel, dnsSubdomain, type Format } from '../../base/formats.ts';
import type { Path } from '../../base/path.ts';
import { nameOf, repeats } from '../../base/repeats.ts';
import { quoted } from '../../base/wording.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { validateAnnotations, validateLabelSelector } from '../../rules/labels.ts';
import type * as api from '../../schema/generated/types.ts';
import type { PodContext } from '../context.ts';
import { projectedPath } from '../formats.ts';
import { MAX_ID } from '../security/security-context.ts';
import { upTo } from '../spelling.ts';
import {
  FILE_SOURCES,
  validateDownwardApiFiles,
  validateFileDefaults,
  validateKeyToPath,
} from './files.ts';

const KEY_TYPES = ['RSA3072', 'RSA4096', 'ECDSAP256', 'ECDSAP384', 'ECDSAP521', 'ED25519'];
const CERTIFICATE_FILES = ['credentialBundlePath', 'keyPath', 'certificateChainPath'] as const;
const HOUR = 3600;
const DAY = 24 * HOUR;
const VOLUME_PATH = upTo('.projected', '.path');

export interface ProjectedFile {
  name: string;
  /** From the source to where the name is written. */
  where: Path;
}

export const filesOfItems = (
  key: string,
  items: readonly { path: string }[] = [],
): ProjectedFile[] =>
  items.map(({ path }, index) => ({ name: path, where: [key, 'items', index, 'path'] }));

/** The files that a source names. One without `items` brings files that only the cluster knows. */
export function filesOf(source: api.VolumeProjection): ProjectedFile[] {
  let files: ProjectedFile[] = [];
  for (const key of FILE_SOURCES)
    if (source[key]) files = files.concat(filesOfItems(key, source[key].items));
  for (const key of ['serviceAccountToken', 'clusterTrustBundle'] as const) {
    if (source[key]) files.push({ name: source[key].path, where: [key, 'path'] });
  }
  for (const key of CERTIFICATE_FILES) {
    const name = source.podCertificate?.[key];
    if (name) files.push({ name, where: ['podCertificate', key] });
  }
  return files;
}

// Matches ValidateSignerName.
const signerName: Format = (name) => {
  const [domain = '', path, ...rest] = name.split('/');
  const labels = domain.split('.');
  if (path === undefined || rest.length > 0 || labels.length < 2) {
    return 'Use a domain, one slash and a name, as in example.com/signer.';
  }
  const faults = [...labels.map(dnsLabel), ...path.split('.').map(dnsSubdomain)];
  return faults.find(Boolean);
};

const validateSigner: Rule<{ signerName?: string }> = ({ signerName: name = '' }, at) => {
  at.filled('signerName', 'Name the signer, as in example.com/signer.', signerName);
  if (name.indexOf('/') > 253 && name.split('/').length === 2) {
    at.tooLong('signerName', 'The domain may have at most 253 characters.');
  }
};

/** A bundle of a signer is named after it, with colons for slashes: `example.com:signer:name`. */
const bundleName: Format = (name) => dnsSubdomain(name.replace(/^[^/]+:/, ''));

const validateTrustBundle: Rule<api.ClusterTrustBundleProjection> = (bundle, at) => {
  at.filled('path', 'Give the file a name.', projectedPath);
  at.range('user', 0, MAX_ID);
  if (bundle.name !== undefined && bundle.signerName !== undefined) {
    at.invalid(HERE, 'Keep either name or signerName, not both.');
  } else if (bundle.name !== undefined) {
    at.filled('name', 'Name the ClusterTrustBundle.');
    at.format('name', bundleName);
    if (bundle.labelSelector) {
      at.invalid('labelSelector', 'A selector goes with signerName, not with name.');
    }
  } else if (bundle.signerName !== undefined) {
    validateSigner(bundle, at);
    at.field('labelSelector', validateLabelSelector);
  } else {
    at.required(HERE, 'Give name or signerName.');
  }
};

// Matches ValidateUserAnnotations.
const validateUserAnnotations: Rule<Record<string, string>> = (annotations, at) => {
  validateAnnotations(annotations, at);
  for (const key of Object.keys(annotations).filter((one) => !one.includes('/'))) {
    at.as('').invalid(key, 'Start the key with a domain, as in example.com/name.', { onKey: true });
  }
};

const validatePodCertificate: Rule<api.PodCertificateProjection> = (certificate, at) => {
  validateSigner(certificate, at);
  at.range('user', 0, MAX_ID);
  at.field('userAnnotations', validateUserAnnotations);
  const { keyType = '', signerName: signer = '' } = certificate;
  if (!KEY_TYPES.includes(keyType)) at.unsupported('keyType', keyType, KEY_TYPES);
  const isBuiltIn = /^(?:[^/]*\.)?kubernetes\.io(?:\/|$)/.test(signer);
  at.range('maxExpirationSeconds', HOUR, isBuiltIn ? DAY : 91 * DAY);
  for (const key of CERTIFICATE_FILES) at.format(key, projectedPath);
  if (!CERTIFICATE_FILES.some((key) => certificate[key])) {
    at.required(HERE, 'Give credentialBundlePath, or keyPath and certificateChainPath.');
  }
};

const validateToken: Rule<api.ServiceAccountTokenProjection, PodContext> = (
  _token,
  at,
  { allow },
) => {
  at.range('user', 0, MAX_ID);
  at.range('expirationSeconds', 600, 2 ** 32);
  const format = allow.tokenPaths ? undefined : projectedPath;
  at.as(VOLUME_PATH).filled('path', 'Give the token’s file a name.', format);
};

const validateKeys: Rule<api.SecretProjection> = (_source, at) => {
  at.filled('name', 'Name the object to read the files from.');
  at.each('items', validateKeyToPath);
};

const validateSource: Rule<api.VolumeProjection, PodContext> = (source, at, context) => {
  at.field('secret', validateKeys);
  at.field('configMap', validateKeys);
  at.field('downwardAPI', validateDownwardApiFiles);
  at.field('serviceAccountToken', validateToken, context);
  at.field('clusterTrustBundle', validateTrustBundle);
  at.field('podCertificate', validatePodCertificate);
  if (Object.keys(source).length > 1) {
    at.forbidden(HERE, 'Each source has one type. Start a new list item for each.');
  }
};

/** The server lets a token share its name, and only warns. */
const isExclusive = ({ name, where }: ProjectedFile) =>
  where[0] !== 'serviceAccountToken' && (name !== '' || where[0] === 'clusterTrustBundle');

export const validateProjectedVolume: Rule<api.ProjectedVolumeSource, PodContext> = (
  volume,
  at,
  context,
) => {
  validateFileDefaults(volume, at);
  at.each('sources', validateSource, context);
  const files: ProjectedFile[] = [];
  volume.sources?.forEach((source, index) => {
    for (const file of filesOf(source))
      if (isExclusive(file))
        files.push({ name: file.name, where: ['sources', index, ...file.where] });
  });
  for (const repeat of repeats(files, nameOf)) {
    const { name = '', where = [] } = files[repeat] ?? {};
    const message = `This volume already has a file named ${quoted(name)}. Rename one.`;
    at.as('').invalid(where, message);
  }
};
