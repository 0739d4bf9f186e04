import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { lastOfEach } from '../core/base/collections.ts';
import { SETTINGS_FILE } from '../core/files/settings-file.ts';
import { ancestorsOf } from './ancestors.ts';

function settingsAbove(given: string): string | undefined {
  const { folders, gitRoot } = ancestorsOf(given);
  const found = folders.map((folder) => path.join(folder, SETTINGS_FILE)).filter(existsSync);
  if (gitRoot) return found.at(-1);
  // What is in no repository, such as a pipe or a temporary file, is taken to be made from this one.
  return found[0] ?? (given === '.' ? undefined : settingsAbove('.'));
}

/** The full path of the settings file that governs these paths, if one does. */
export function findSettings(paths: readonly string[]): string | undefined {
  const found = paths.flatMap((given) => settingsAbove(given) ?? []);
  const [first, second] = lastOfEach(found, (name) => realpathSync(name));
  if (second) throw new Error(`Both ${first} and ${second} apply. Check one repository at a time.`);
  return first;
}
