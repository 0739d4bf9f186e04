import { childOf } from '../core/base/json.ts';
import { SETTINGS_FILE } from '../core/files/settings-file.ts';
import { useAnalysis } from './analysis.ts';
import { notify } from './notices.ts';
import { revealFile } from './reveal.ts';

export const useIsDecided = (option: string) =>
  useAnalysis(({ settingsFile }) => childOf(settingsFile?.cluster, option) !== undefined);

export function showSettingsFile(): void {
  revealFile(useAnalysis.getState().settingsFile?.file ?? '', { focus: 'editor' });
}

/** For an attempt to change what the settings file decides. */
export function referToSettingsFile(what: string): void {
  const action = { label: 'Open it', run: showSettingsFile };
  notify({ message: `${what} is set in ${SETTINGS_FILE}. Change it there.`, action });
}
