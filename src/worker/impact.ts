import { compareWithBaselines } from '../core/impact/compare-baselines.ts';
import { compareRevisions } from '../core/impact/compare-revisions.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import { originalFiles, type WayBack } from '../persist/original.ts';
import type { QueryContext } from './queries.ts';

/** The other side: the files as they were opened, or the workspace's baselines. */
export type ImpactRequest = WayBack | 'baselines';

/** Both sides have today's settings, so that only a change to the objects shows. */
export function impactOf({ workspace, snapshot }: QueryContext, request: ImpactRequest) {
  const { files, settings } = workspace;
  const options = { ...settings, cluster: undefined, snapshot };
  if (request === 'baselines') return compareWithBaselines({ files, options });
  const opened = originalFiles(files, request);
  // A release that was made since, with values of its own, is a new target.
  const targets = settings.targets?.filter(
    ({ folder, values = [] }) =>
      treeOf(opened).list(folder) && !values.some((name) => request.added.includes(name)),
  );
  return compareRevisions({ files: opened, options: { ...options, targets } }, { files, options });
}
