import { fixSafely } from '../core/pipeline/findings/safe-fixes.ts';
import { diffWorkspace } from '../persist/patch.ts';
import type { QueryContext } from './queries.ts';

export async function fixAllSafely({ workspace, analyze, project }: QueryContext) {
  const { files, applied } = await fixSafely(workspace.files, workspace.settings, project, (some) =>
    analyze({ ...workspace, files: some }),
  );
  return { patch: diffWorkspace(workspace, { ...workspace, files }), applied };
}
