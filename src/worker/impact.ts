import { compareWithBaselines } from '../core/impact/compare-baselines.ts';
import { compareRevisions } from '../core/impact/compare-revisions.ts';
import { originalFiles, type WayBack } from '../persist/original.ts';
import type { QueryContext } from './queries.ts';

/** The other side: the files as they were opened, or the workspace's baselines. */
export type ImpactRequest = WayBack | 'baselines';

/** Both sides have today's settings, so that only a change to the objects shows. */
export function impactOf({ workspace, snapshot }: QueryContext, request: ImpactRequest) {
  const { files, settings } = workspace;
  const options = { ...settings, cluster: undefined, snapshot };
  if (request === 'baselines') return compareWithBaselines({ files, options });
  return compareRevisions({ files: originalFiles(files, request), options }, { files, options });
}
