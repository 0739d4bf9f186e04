// Seccomp and AppArmor profiles.
import { byteLength } from '../../base/text.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type { SeccompProfile as Profile } from '../../schema/generated/types.ts';
import { relativePath, unpadded } from '../formats.ts';

export const PROFILE_TYPES = ['RuntimeDefault', 'Localhost', 'Unconfined'];
const MAX_PROFILE_BYTES = 4095;
const NEEDS_PROFILE = 'Localhost needs the name of a profile on the node, in localhostProfile.';

function refuseLocalhostProfile({ localhostProfile }: Profile, at: Cursor<Profile>): void {
  if (localhostProfile === undefined) return;
  const fixes = [at.fixRemoving('localhostProfile', false)];
  at.invalid('localhostProfile', 'This goes only with the type Localhost.', { fixes });
}

export const validateSeccompProfile: Rule<Profile> = (profile, at) => {
  at.requireOneOf('type', PROFILE_TYPES);
  if (profile.type !== 'Localhost') refuseLocalhostProfile(profile, at);
  else if (profile.localhostProfile === undefined) at.required('localhostProfile', NEEDS_PROFILE);
  else at.format('localhostProfile', relativePath);
};

export const validateAppArmorProfile: Rule<Profile> = (profile, at) => {
  at.requireOneOf('type', PROFILE_TYPES);
  if (profile.type === 'Localhost') {
    at.filled('localhostProfile', NEEDS_PROFILE, unpadded);
    if (byteLength(profile.localhostProfile ?? '') > MAX_PROFILE_BYTES) {
      at.tooLong('localhostProfile', `Use at most ${MAX_PROFILE_BYTES} characters.`);
    }
  } else if (PROFILE_TYPES.includes(profile.type)) {
    refuseLocalhostProfile(profile, at);
  }
};
