import type { Finding } from '../core/base/finding.ts';
import { isObject, valueAt } from '../core/base/json.ts';
import type { Path } from '../core/base/path.ts';
import { supportedVersion } from '../core/base/versions.ts';
import { listingOf, type Span } from '../core/origins/listing.ts';
import { traceNew } from '../core/origins/trace.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import type { ObjectId, TargetObject } from '../core/render/object.ts';
import type { Target, Writer } from '../core/render/renderer.ts';
import { loadSchema } from '../core/schema/built-in.ts';
import { isDefinition } from '../core/schema/identity.ts';
import { compareBuilds } from '../core/targets/compare.ts';
import type { QueryContext } from './queries.ts';
import { contextOf } from '../core/render/context.ts';

/** Renders only the target asked about, however many the workspace has. */
async function buildIn({ project, workspace: { files, settings } }: QueryContext, target: Target) {
  await project.load([target], files);
  const context = contextOf(settings);
  return project.build(target, project.adopt(files), context);
}

export interface RenderedRequest {
  target: Target;
  /** Absent for all of the target. */
  id?: ObjectId;
}

export interface RenderedSpan extends Pick<Writer, 'file' | 'role'> {
  line: number;
  id: ObjectId;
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

/** No further object is listed after this many lines, as the listing is made again at each edit. */
const MOST_LINES = 20_000;

function listObject(object: TargetObject, firstLine: number) {
  const { text, spans } = listingOf(traceNew(object.value, 'written', []));
  const declarer = writerOf(object, ['kind']);
  const toSpan = ({ line, source: path }: Span): RenderedSpan => {
    const { file, role } = writerOf(object, path);
    const isOwn = file === declarer.file && role === declarer.role;
    return { line: firstLine + line, id: object.id, path, file, role, isOwn };
  };
  return { text, spans: spans.map(toSpan) };
}

/** What the renderer could not know, or made up, such as a password that differs at each install. */
const isCaveat = ({ source, reason }: Finding) =>
  source === 'unchecked' || reason === 'StandIn' || reason === 'ChangesOnUpgrade';

export async function renderedView(context: QueryContext, { target, id }: RenderedRequest) {
  const all = (await buildIn(context, target))?.objects ?? [];
  const objects = id ? all.filter((one) => one.id === id) : all;
  const listings = [];
  let lines = 0;
  for (const object of objects) {
    // Definitions would fill the listing before it came to anything that runs.
    if (lines > MOST_LINES || (!id && isDefinition(object.identity))) continue;
    const listing = listObject(object, lines);
    listings.push(listing);
    // The last, empty line is where the separator goes.
    lines += listing.text.split('\n').length;
  }
  const caveats = objects.flatMap(({ findings }) => findings.filter(isCaveat));
  return {
    subject: id ?? target.id,
    text: listings.map(({ text }) => text).join('---\n'),
    spans: listings.flatMap(({ spans }) => spans),
    unlisted: objects.length - listings.length,
    caveats: [...new Set(caveats.map(({ message }) => message))],
  };
}

export interface TargetPair {
  from: Target;
  to: Target;
}

export async function compareTargets(context: QueryContext, { from, to }: TargetPair) {
  const { files, settings } = context.workspace;
  const [before, after] = [await buildIn(context, from), await buildIn(context, to)];
  const schema = await loadSchema(supportedVersion(settings.version));
  return before && after && compareBuilds(before, after, treeOf(files), schema);
}
