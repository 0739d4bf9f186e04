// Annotations and types of volume that the server still takes, and warns about.
import type { Fix } from '../base/finding.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import { annotationPath } from '../rules/labels.ts';
import type { KubernetesObject } from '../rules/strategy.ts';

const RETIRED_ANNOTATIONS = [
  { key: 'scheduler.alpha.kubernetes.io/critical-pod', successor: 'priorityClassName' },
  { key: 'security.alpha.kubernetes.io/sysctls', successor: 'securityContext.sysctls' },
  { key: 'security.alpha.kubernetes.io/unsafe-sysctls', successor: 'securityContext.sysctls' },
];

const removedIn = (version: string) =>
  `This type of volume has not worked since Kubernetes ${version}. Use a CSI driver.`;

const RETIRED_SOURCES = new Map([
  ['photonPersistentDisk', removedIn('1.16')],
  ['scaleIO', removedIn('1.22')],
  ['flocker', removedIn('1.25')],
  ['storageos', removedIn('1.25')],
  ['quobyte', removedIn('1.25')],
  ['glusterfs', removedIn('1.26')],
  ['cephfs', removedIn('1.31')],
  ['rbd', removedIn('1.31')],
  ['gitRepo', 'gitRepo is deprecated, and off by default from 1.33. Clone in an init container.'],
]);

export function warnAboutAnnotation(
  at: Cursor<KubernetesObject>,
  key: string,
  message: string,
  fixes?: Fix[],
): void {
  at.as(`metadata.annotations[${key}]`).warn(annotationPath(key), message, { onKey: true, fixes });
}

export const warnAboutRetiredAnnotations: Rule<KubernetesObject> = ({ metadata }, at) => {
  for (const { key, successor } of RETIRED_ANNOTATIONS) {
    if (metadata.annotations?.[key] === undefined) continue;
    warnAboutAnnotation(at, key, `This annotation has no effect. Use ${successor}.`);
  }
};

/** `key` is a field that the current volume has. */
export function warnIfRetiredSource(at: Cursor<unknown>, key: string): void {
  const message = RETIRED_SOURCES.get(key);
  if (message) at.as(key === 'storageos' ? 'storageOS' : key).warn([key], message, { onKey: true });
}
