import { isObject, valueAt } from '../core/base/json.ts';
import type { Path } from '../core/base/path.ts';
import { supportedVersion } from '../core/base/versions.ts';
import { listingOf } from '../core/origins/listing.ts';
import { traceNew } from '../core/origins/trace.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import type { ObjectId, TargetObject } from '../core/render/object.ts';
import type { Target, Writer } from '../core/render/renderer.ts';
import { loadSchema } from '../core/schema/built-in.ts';
import { compareBuilds } from '../core/targets/compare.ts';
import type { QueryContext } from './queries.ts';

/** Renders only the target asked about, however many the workspace has. */
async function buildIn({ project, workspace: { files, settings } }: QueryContext, target: Target) {
  await project.load([target]);
  const context = { version: supportedVersion(settings.version) };
  return project.build(target, project.adopt(files), context);
}

export interface RenderedRequest {
  target: Target;
  id: ObjectId;
}

export interface RenderedSpan extends Pick<Writer, 'file' | 'role'> {
  line: number;
  path: Path;
  /** It was written by what declares the object. */
  isOwn: boolean;
}

/** A map or list is the work of whoever began it, whatever was merged into it since. */
function writerOf(object: TargetObject, path: Path) {
  const value = valueAt(object.value, path);
  const writers = object.locate(path);
  const isBlock = isObject(value) || Array.isArray(value);
  return (isBlock ? writers.at(-1) : writers[0]) ?? { ...object.home, role: '' };
}

export async function renderedView(context: QueryContext, { target, id }: RenderedRequest) {
  const object = (await buildIn(context, target))?.objects.find((one) => one.id === id);
  if (!object?.value) return { id };
  const { text, spans } = listingOf(traceNew(object.value, 'written', []));
  const declarer = writerOf(object, ['kind']);
  const rendered = {
    text,
    spans: spans.map(({ line, source: path }): RenderedSpan => {
      const { file, role } = writerOf(object, path);
      return { line, path, file, role, isOwn: file === declarer.file && role === declarer.role };
    }),
    declaredIn: declarer.file,
    /** Such as that a value only stands in for one made at each install. */
    remarks: [
      ...new Set(object.findings.flatMap((one) => (one.source === 'unchecked' ? one.message : []))),
    ],
  };
  return { id, rendered };
}

export interface TargetPair {
  from: Target;
  to: Target;
}

export async function compareTargets(context: QueryContext, { from, to }: TargetPair) {
  const { files, settings } = context.workspace;
  const [before, after] = [await buildIn(context, from), await buildIn(context, to)];
  const schema = await loadSchema(supportedVersion(settings.version));
  return compareBuilds(before?.objects ?? [], after?.objects ?? [], treeOf(files), schema);
}
