import { DEFAULT_VERSION } from '../core/base/versions.ts';
import { changeSettings, useWorkspace } from './store.ts';

export const useVersion = () =>
  useWorkspace((state) => state.workspace.settings.version ?? DEFAULT_VERSION);

export const chooseVersion = (version: string) => changeSettings({ version });
