// The annotations that came before the fields for seccomp and AppArmor.
import type { Fix } from '../../base/finding.ts';
import type { Format } from '../../base/formats.ts';
import type { Intent } from '../../base/intent.ts';
import { deepEqual, own } from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import { annotationPath } from '../../rules/labels.ts';
import type { PodTemplateSpec, SeccompProfile as Profile } from '../../schema/generated/types.ts';
import { allContainers, CONTAINER_LISTS } from '../context.ts';
import { warnAboutAnnotation } from '../deprecations.ts';
import { relativePath } from '../formats.ts';
import { PROFILE_TYPES, validateAppArmorProfile } from './security-profiles.ts';

export const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
export const CONTAINER_SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/';
export const CONTAINER_APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';

const LOCALHOST = 'localhost/';
const BAD_ANNOTATION = 'Use runtime/default, unconfined, or localhost/ followed by a profile.';

/** By the field that replaces the annotation. */
const WARNINGS = {
  appArmorProfile: 'This annotation is deprecated. Use securityContext.appArmorProfile.',
  seccompProfile: 'This annotation has no effect. Use securityContext.seccompProfile.',
};

/** An annotation, and the field that says the same about the pod or container at `owner`. */
interface Pair {
  key: string;
  annotated: Profile | undefined;
  owner: Path;
  field: keyof typeof WARNINGS;
  written: Profile | undefined;
}

export const isSeccompKey = (key: string) =>
  key === POD_SECCOMP || key.startsWith(CONTAINER_SECCOMP);

function hasProfileAnnotations({ metadata }: PodTemplateSpec): boolean {
  for (const key in metadata.annotations) {
    if (isSeccompKey(key) || key.startsWith(CONTAINER_APP_ARMOR)) return true;
  }
  return false;
}

function profileOf(annotation: string): Profile | undefined {
  if (annotation === 'runtime/default') return { type: 'RuntimeDefault' };
  if (annotation === 'unconfined') return { type: 'Unconfined' };
  if (!annotation.startsWith(LOCALHOST)) return undefined;
  return { type: 'Localhost', localhostProfile: annotation.slice(LOCALHOST.length) };
}

const seccompProfileOf = (annotation: string) =>
  profileOf(annotation === 'docker/default' ? 'runtime/default' : annotation);

function annotationFor({ type, localhostProfile }: Profile): string | undefined {
  if (type === 'RuntimeDefault') return 'runtime/default';
  if (type === 'Unconfined') return 'unconfined';
  return type === 'Localhost' && localhostProfile !== undefined
    ? LOCALHOST + localhostProfile
    : undefined;
}

export const seccompAnnotation: Format = (annotation) => {
  const profile = seccompProfileOf(annotation);
  return profile ? relativePath(profile.localhostProfile ?? '') : BAD_ANNOTATION;
};

export const appArmorAnnotation: Format = (annotation) =>
  annotation === '' || profileOf(annotation) ? undefined : BAD_ANNOTATION;

function pairsOf({ metadata, spec }: PodTemplateSpec): Pair[] {
  const pairs: Pair[] = [];
  function add(key: string, owner: Path, field: Pair['field'], written: Profile | undefined) {
    const annotation = own(metadata.annotations, key);
    if (annotation === undefined) return;
    const read = field === 'seccompProfile' ? seccompProfileOf : profileOf;
    pairs.push({ key, annotated: read(annotation), owner, field, written });
  }
  const ofPod = spec.securityContext;
  add(POD_SECCOMP, ['spec'], 'seccompProfile', ofPod?.seccompProfile);
  for (const list of CONTAINER_LISTS) {
    spec[list]?.forEach(({ name, securityContext }, index) => {
      const owner = ['spec', list, index];
      const appArmor = securityContext?.appArmorProfile ?? ofPod?.appArmorProfile;
      add(CONTAINER_SECCOMP + name, owner, 'seccompProfile', securityContext?.seccompProfile);
      add(CONTAINER_APP_ARMOR + name, owner, 'appArmorProfile', appArmor);
    });
  }
  return pairs;
}

/** The part of the written profile that contradicts the annotation. */
function contradiction({ written, annotated }: Pair): keyof Profile | undefined {
  if (!written || !PROFILE_TYPES.includes(written.type)) return undefined;
  if (written.type !== annotated?.type) return 'type';
  const isOther =
    written.type === 'Localhost' && written.localhostProfile !== annotated.localhostProfile;
  return isOther ? 'localhostProfile' : undefined;
}

/** Matches validateSeccompAnnotationsAndFields and validateAppArmorAnnotationsAndFieldsMatchOnCreate. */
export const validateProfilesMatch: Rule<PodTemplateSpec> = (pod, at) => {
  if (!hasProfileAnnotations(pod)) return;
  for (const pair of pairsOf(pod)) {
    const { key, owner, field } = pair;
    const part = contradiction(pair);
    if (!part || (field === 'appArmorProfile' && pod.spec.os?.name === 'windows')) continue;
    const where = annotationPath(key);
    const message = `This contradicts the ${field} field. Remove the annotation.`;
    const fixes = [at.fixRemoving(where, false)];
    at.as(formatPath([...owner, 'securityContext', field, part])).forbidden(where, message, {
      fixes,
    });
  }
};

function fixesMovingToField(
  { key, annotated, owner, field }: Pair,
  at: Cursor<PodTemplateSpec>,
): Fix[] | undefined {
  if (!annotated) return undefined;
  const intents: Intent[] = [
    { op: 'set', path: at.pathTo([...owner, 'securityContext', field]), value: annotated },
    { op: 'remove', path: at.pathTo(annotationPath(key)), keep: at.pathTo('metadata').length },
  ];
  return [{ title: `Move it to ${field}`, safe: false, intents }];
}

export const warnAboutProfileAnnotations: Rule<PodTemplateSpec, 'pod' | 'template'> = (
  pod,
  at,
  place,
) => {
  if (!hasProfileAnnotations(pod)) return;
  for (const pair of pairsOf(pod)) {
    // A Pod is warned about AppArmor as it adopts the annotation.
    if (pair.written || (pair.field === 'appArmorProfile' && place === 'pod')) continue;
    warnAboutAnnotation(at, pair.key, WARNINGS[pair.field], fixesMovingToField(pair, at));
  }
};

/** A new Pod gets the field for each AppArmor annotation. Matches applyAppArmorVersionSkew. */
export const adoptAppArmorAnnotations: Rule<PodTemplateSpec> = (pod, at) => {
  const { metadata, spec } = pod;
  if (!hasProfileAnnotations(pod) || spec.os?.name === 'windows') return;
  for (const container of allContainers(spec)) {
    const key = CONTAINER_APP_ARMOR + container.name;
    const annotation = own(metadata.annotations, key);
    if (annotation === undefined || container.securityContext?.appArmorProfile) continue;
    const profile = profileOf(annotation);
    if (profile && !at.refuses(profile, validateAppArmorProfile)) {
      if (deepEqual(profile, spec.securityContext?.appArmorProfile)) continue;
      (container.securityContext ??= {}).appArmorProfile = profile;
    }
    warnAboutAnnotation(at, key, WARNINGS.appArmorProfile);
  }
};

/** For kubelets that do not know the field yet. */
export function addAppArmorAnnotations({ metadata, spec }: PodTemplateSpec): void {
  if (spec.os?.name === 'windows') return;
  for (const { name, securityContext } of allContainers(spec)) {
    const profile = securityContext?.appArmorProfile ?? spec.securityContext?.appArmorProfile;
    const annotation = profile && annotationFor(profile);
    if (annotation) (metadata.annotations ??= {})[CONTAINER_APP_ARMOR + name] ??= annotation;
  }
}
