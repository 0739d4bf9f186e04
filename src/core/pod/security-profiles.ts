import type { Fix } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
// Seccomp and AppArmor, as fields and in the annotations that came before them.
import type { Format } from '../base/formats.ts';
import { deepEqual, own } from '../base/json.ts';
import { formatPath, type Path } from '../base/path.ts';
import { byteLength } from '../base/text.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import type * as api from '../schema/generated/types.ts';
import { allContainers, CONTAINER_LISTS } from './context.ts';
import { relativePath } from './paths.ts';

type Profile = api.SeccompProfile;

export const POD_SECCOMP = 'seccomp.security.alpha.kubernetes.io/pod';
export const CONTAINER_SECCOMP = 'container.seccomp.security.alpha.kubernetes.io/';
export const CONTAINER_APP_ARMOR = 'container.apparmor.security.beta.kubernetes.io/';

const TYPES = ['RuntimeDefault', 'Localhost', 'Unconfined'];
const LOCALHOST = 'localhost/';
const MAX_PROFILE_BYTES = 4095;
const NEEDS_PROFILE = 'Localhost needs the name of a profile on the node, in localhostProfile.';
const BAD_ANNOTATION = 'Use runtime/default, unconfined, or localhost/ followed by a profile.';

function refuseLocalhostProfile({ localhostProfile }: Profile, at: Cursor<Profile>): void {
  if (localhostProfile === undefined) return;
  const fixes = [at.fixRemoving('localhostProfile', false)];
  at.invalid('localhostProfile', 'This goes only with the type Localhost.', { fixes });
}

export const validateSeccompProfile: Rule<Profile> = (profile, at) => {
  at.requireOneOf('type', TYPES);
  if (profile.type !== 'Localhost') refuseLocalhostProfile(profile, at);
  else if (profile.localhostProfile === undefined) at.required('localhostProfile', NEEDS_PROFILE);
  else at.format('localhostProfile', relativePath);
};

export const unpadded: Format = (text) =>
  /^\p{White_Space}|\p{White_Space}$/u.test(text)
    ? 'Remove the white space around this.'
    : undefined;

export const validateAppArmorProfile: Rule<Profile> = (profile, at) => {
  at.requireOneOf('type', TYPES);
  if (profile.type === 'Localhost') {
    at.filled('localhostProfile', NEEDS_PROFILE, unpadded);
    if (byteLength(profile.localhostProfile ?? '') > MAX_PROFILE_BYTES) {
      at.tooLong('localhostProfile', `Use at most ${MAX_PROFILE_BYTES} characters.`);
    }
  } else if (TYPES.includes(profile.type)) {
    refuseLocalhostProfile(profile, at);
  }
};

function profileOf(annotation: string): Profile | undefined {
  if (annotation === 'runtime/default') return { type: 'RuntimeDefault' };
  if (annotation === 'unconfined') return { type: 'Unconfined' };
  if (!annotation.startsWith(LOCALHOST)) return undefined;
  return { type: 'Localhost', localhostProfile: annotation.slice(LOCALHOST.length) };
}

const seccompProfileOf = (annotation: string) =>
  profileOf(annotation === 'docker/default' ? 'runtime/default' : annotation);

export const seccompAnnotation: Format = (annotation) => {
  const profile = seccompProfileOf(annotation);
  return profile ? relativePath(profile.localhostProfile ?? '') : BAD_ANNOTATION;
};

export const appArmorAnnotation: Format = (annotation) =>
  annotation === '' || profileOf(annotation) ? undefined : BAD_ANNOTATION;

/** The part of a profile that contradicts the annotation for it. */
function contradiction(field: Profile, annotated: Profile | undefined): keyof Profile | undefined {
  if (!TYPES.includes(field.type)) return undefined;
  if (field.type !== annotated?.type) return 'type';
  const isOther =
    field.type === 'Localhost' && field.localhostProfile !== annotated.localhostProfile;
  return isOther ? 'localhostProfile' : undefined;
}

/** Matches validateSeccompAnnotationsAndFields and validateAppArmorAnnotationsAndFieldsMatchOnCreate. */
export const validateProfilesMatch: Rule<api.PodTemplateSpec> = ({ metadata, spec }, at) => {
  const { annotations } = metadata;
  if (!annotations) return;
  const compare = (
    key: string,
    field: Profile | undefined,
    where: Path,
    read: typeof profileOf,
  ) => {
    const annotation = own(annotations, key);
    const part = field && annotation !== undefined && contradiction(field, read(annotation));
    if (!part) return;
    const inText: Path = ['metadata', 'annotations', key];
    const message = `This contradicts the ${where.at(-1)} field. Remove the annotation.`;

    at.as(formatPath([...where, part])).forbidden(inText, message, {
      fixes: [at.fixRemoving(inText, false)],
    });
  };

  const ofPod = spec.securityContext;
  compare(
    POD_SECCOMP,
    ofPod?.seccompProfile,
    ['spec', 'securityContext', 'seccompProfile'],
    seccompProfileOf,
  );
  for (const list of CONTAINER_LISTS) {
    spec[list]?.forEach(({ name, securityContext }, index) => {
      const here = ['spec', list, index, 'securityContext'];
      compare(
        CONTAINER_SECCOMP + name,
        securityContext?.seccompProfile,
        [...here, 'seccompProfile'],
        seccompProfileOf,
      );
      if (spec.os?.name === 'windows') return;
      const appArmor = securityContext?.appArmorProfile ?? ofPod?.appArmorProfile;
      compare(CONTAINER_APP_ARMOR + name, appArmor, [...here, 'appArmorProfile'], profileOf);
    });
  }
};

export function warnAboutAnnotation(
  key: string,
  message: string,
  at: Cursor<api.PodTemplateSpec>,
  fixes?: Fix[],
): void {
  at.as(`metadata.annotations[${key}]`).warn(['metadata', 'annotations', key], message, {
    onKey: true,
    fixes,
  });
}

/** The fields that replace the annotations. */
const PROFILE_FIELDS = {
  appArmorProfile: {
    message: 'This annotation is deprecated. Use securityContext.appArmorProfile.',
    read: profileOf,
  },
  seccompProfile: {
    message: 'This annotation has no effect. Use securityContext.seccompProfile.',
    read: seccompProfileOf,
  },
};

/** A new Pod gets the field for each AppArmor annotation. Matches applyAppArmorVersionSkew. */
export const adoptAppArmorAnnotations: Rule<api.PodTemplateSpec> = ({ metadata, spec }, at) => {
  if (!metadata.annotations || spec.os?.name === 'windows') return;
  for (const container of allContainers(spec)) {
    const key = CONTAINER_APP_ARMOR + container.name;
    const annotation = own(metadata.annotations, key);
    if (annotation === undefined || container.securityContext?.appArmorProfile) continue;
    const profile = profileOf(annotation);
    if (profile && !at.refuses(profile, validateAppArmorProfile)) {
      if (deepEqual(profile, spec.securityContext?.appArmorProfile)) continue;
      (container.securityContext ??= {}).appArmorProfile = profile;
    }
    warnAboutAnnotation(key, PROFILE_FIELDS.appArmorProfile.message, at);
  }
};

function annotationFor({ type, localhostProfile }: Profile): string | undefined {
  if (type === 'RuntimeDefault') return 'runtime/default';
  if (type === 'Unconfined') return 'unconfined';
  return type === 'Localhost' && localhostProfile !== undefined
    ? LOCALHOST + localhostProfile
    : undefined;
}

/** For kubelets that do not know the field yet. */
export function addAppArmorAnnotations({ metadata, spec }: api.PodTemplateSpec): void {
  if (spec.os?.name === 'windows') return;
  for (const { name, securityContext } of allContainers(spec)) {
    const profile = securityContext?.appArmorProfile ?? spec.securityContext?.appArmorProfile;
    const annotation = profile && annotationFor(profile);
    if (annotation) (metadata.annotations ??= {})[CONTAINER_APP_ARMOR + name] ??= annotation;
  }
}

export const warnAboutProfileAnnotations: Rule<api.PodTemplateSpec, 'pod' | 'template'> = (
  { metadata: { annotations }, spec },
  at,
  place,
) => {
  const warnIfSet = (key: string, field: keyof typeof PROFILE_FIELDS, owner: Path) => {
    const annotation = own(annotations, key);
    if (annotation === undefined) return;
    const { message, read } = PROFILE_FIELDS[field];
    const profile = read(annotation);
    const intents: Intent[] | undefined = profile && [
      {
        op: 'set',
        path: at.pathTo(['spec', ...owner, 'securityContext', field]),
        value: { ...profile },
      },
      {
        op: 'remove',
        path: at.pathTo(['metadata', 'annotations', key]),
        keep: at.pathTo('metadata').length,
      },
    ];
    warnAboutAnnotation(
      key,
      message,
      at,
      intents && [{ title: `Move it to ${field}`, safe: false, intents }],
    );
  };
  if (!annotations) return;
  if (!spec.securityContext?.seccompProfile) warnIfSet(POD_SECCOMP, 'seccompProfile', []);
  for (const list of CONTAINER_LISTS) {
    spec[list]?.forEach(({ name, securityContext }, index) => {
      if (!securityContext?.seccompProfile)
        warnIfSet(CONTAINER_SECCOMP + name, 'seccompProfile', [list, index]);
      const appArmor = securityContext?.appArmorProfile ?? spec.securityContext?.appArmorProfile;
      if (place === 'template' && !appArmor)
        warnIfSet(CONTAINER_APP_ARMOR + name, 'appArmorProfile', [list, index]);
    });
  }
};
