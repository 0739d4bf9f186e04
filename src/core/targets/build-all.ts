import { supportedVersion } from '../base/versions.ts';
import { classify, filesWithObjects } from '../files/classify.ts';
import type { Build } from '../render/object.ts';
import { renderPlain } from '../render/plain.ts';
import type { Target } from '../render/renderer.ts';
import type { SourceFile } from '../render/tree.ts';
import { findTargets } from './find.ts';
import { awaitingHelm } from './post-renderer.ts';
import type { Project } from './project.ts';

/** Renders every target of a workspace, the plain files first. */
export async function buildAll(
  project: Project,
  files: readonly SourceFile[],
  options: { version?: string; targets?: readonly Target[] },
): Promise<Build[]> {
  const context = { version: supportedVersion(options.version) };
  const classes = classify(files);
  const targets = findTargets(classes, options.targets);
  if (targets.length > 0) await project.load(targets);
  project.keepOnly(files, targets);
  const rendered = targets.flatMap(
    (target) => awaitingHelm(target, classes) ?? project.build(target, files, context) ?? [],
  );
  const plain = filesWithObjects(files).filter(
    ({ name }) => classes.get(name)?.role !== 'resource',
  );
  return [renderPlain(project.documents, plain), ...rendered];
}
