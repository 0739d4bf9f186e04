import { DEFAULT_VERSION } from '../core/base/versions.ts';
import { useAnalysis } from './analysis.ts';
import { referToSettingsFile } from './settings-file.ts';
import { changeSettings, useWorkspace } from './store.ts';

export function useVersion(): string {
  const decided = useAnalysis((state) => state.settingsFile?.cluster.version);
  const chosen = useWorkspace((state) => state.workspace.settings.version);
  const running = useAnalysis((state) => state.cluster?.minor);
  return decided ?? chosen ?? running ?? DEFAULT_VERSION;
}

export function chooseVersion(version: string): void {
  if (!useAnalysis.getState().settingsFile?.cluster.version) changeSettings({ version });
  else referToSettingsFile('The version');
}
