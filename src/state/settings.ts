import { useMemo } from 'react';
import type { Settings } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { useWorkspace } from './store.ts';

/** The settings that count: the workspace's own, under those of its settings file and over those of its cluster. */
export function effective(
  own: Settings,
  { settingsFile, cluster } = useAnalysis.getState(),
): Settings {
  const all = settingsFile ? { ...own, ...settingsFile.cluster } : own;
  if (!cluster) return all;
  const { minor, gates, apiVersions } = cluster;
  return { ...all, version: all.version ?? minor, gates: { ...gates, ...all.gates }, apiVersions };
}

export function useSettings(): Settings {
  const own = useWorkspace((state) => state.workspace.settings);
  const decided = useAnalysis((state) => state.settingsFile?.cluster);
  return useMemo(() => ({ ...own, ...decided }), [own, decided]);
}
