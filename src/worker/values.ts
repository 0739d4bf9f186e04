import type { Path } from '../core/base/path.ts';
import type { Target } from '../core/render/renderer.ts';
import type { QueryContext } from './queries.ts';
import { contextOf } from '../core/render/context.ts';

export interface KeyRequest {
  target: Target;
  file: string;
  key: Path;
}

export async function keyReach(
  { workspace, project }: QueryContext,
  { target, file, key }: KeyRequest,
) {
  const { files, settings } = workspace;
  await project.load([target], files);
  const context = contextOf(settings);
  return project.build(target, files, context)?.reachOf?.(file, key);
}
