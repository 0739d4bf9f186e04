import { dnsSubdomain } from '../../base/formats.ts';
import { warnAboutAnnotation } from '../../pod/deprecations.ts';
import type { Rule } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { ObjectReference, ServiceAccount } from '../../schema/generated/types.ts';
import { adviseDiscarded } from '../dropped.ts';

const MOUNTABLE_SECRETS = 'kubernetes.io/enforce-mountable-secrets';

const adviseOnSecret: Rule<ObjectReference> = (reference, at) => {
  for (const key in reference) {
    if (key !== 'name') adviseDiscarded(at, [key], 'and keeps only the name of a Secret here');
  }
};

const enforcesSecrets = (account: ServiceAccount | undefined) =>
  account?.metadata.annotations?.[MOUNTABLE_SECRETS] !== undefined;

export const serviceAccount: Strategy<ServiceAccount> = {
  apiVersion: 'v1',
  kind: 'ServiceAccount',
  nameFormat: dnsSubdomain,
  validate: (_next, at) => at.each('secrets', adviseOnSecret),
  warnings(next, at, old) {
    if (!at.gates.MountableSecretsWarning || !enforcesSecrets(next) || enforcesSecrets(old)) return;
    const message = 'This annotation is deprecated. Keep Secrets apart with separate namespaces.';
    warnAboutAnnotation(at, MOUNTABLE_SECRETS, message);
  },
  canonicalize(next) {
    next.secrets &&= next.secrets.map(({ name }) => ({ name }));
  },
};
