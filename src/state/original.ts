import { useMemo } from 'react';
import { type WayBack, wayBack } from '../persist/original.ts';
import { useAnalysis } from './analysis.ts';
import { useWorkspace } from './store.ts';

/** An input for `useQuery`, from which the worker gets `originalFiles`. Absent if nothing was opened. */
export function useWayBack(): WayBack | undefined {
  const files = useAnalysis(({ workspace }) => workspace.files);
  const originals = useWorkspace(({ original }) => original?.files);
  return useMemo(() => originals && wayBack(files, originals), [files, originals]);
}
