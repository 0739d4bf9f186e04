import { compareWithBaselines } from '../core/impact/compare-baselines.ts';
import { compareRevisions } from '../core/impact/compare-revisions.ts';
import { originalFiles, type WayBack } from '../persist/original.ts';
import type { Workspace } from '../persist/workspace.ts';
import type { QueryContext } from './queries.ts';

/** The other side: the files as they were opened, or the workspace's baselines. */
export type ImpactRequest = WayBack | 'baselines';

const revisionOf = ({ files, settings }: Workspace) => ({
  files,
  options: { ...settings, cluster: undefined },
});

export function impactOf({ workspace }: QueryContext, request: ImpactRequest) {
  if (request === 'baselines') return compareWithBaselines(revisionOf(workspace));
  const opened = { ...workspace, files: originalFiles(workspace.files, request) };
  return compareRevisions(revisionOf(opened), revisionOf(workspace));
}
