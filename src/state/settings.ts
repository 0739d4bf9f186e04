import { useMemo } from 'react';
import type { Settings } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { useWorkspace } from './store.ts';

/** The settings that count: the workspace's own, under those of its settings file. */
export const effective = (own: Settings, { settingsFile } = useAnalysis.getState()): Settings =>
  settingsFile ? { ...own, ...settingsFile.cluster } : own;

export function useSettings(): Settings {
  const own = useWorkspace((state) => state.workspace.settings);
  const decided = useAnalysis((state) => state.settingsFile?.cluster);
  return useMemo(() => ({ ...own, ...decided }), [own, decided]);
}
