import { smallest } from '../base/collections.ts';

export const SETTINGS_FILE = '.manifest-designer.yaml';

export const isSettingsName = (name: string) => `/${name}`.endsWith(`/${SETTINGS_FILE}`);

/** The one that counts, which is the outermost. */
export const settingsFileIn = <File extends { name: string }>(files: readonly File[]) =>
  smallest(
    files.filter(({ name }) => isSettingsName(name)),
    ({ name }) => name.split('/').length,
  );
