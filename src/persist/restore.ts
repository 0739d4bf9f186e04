// A first visit has nothing to restore, so the page's start imports this on demand.
import * as z from 'zod/mini';
import { childOf, parseJson } from '../core/base/json.ts';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import { type ObjectId, objectId, PLAIN, wholeFileId } from '../core/render/object.ts';
import type { FormerName } from '../core/references/former-names.ts';
import { PARTS } from '../core/references/reference.ts';
import { UPDATE_MODES } from '../core/update/try-out.ts';
import { clusterSnapshotSchema } from '../core/snapshot/schema.ts';
import { clusterSchema } from './cluster.ts';
import { checkFormat, FORMAT, type SavedSelection } from './format.ts';
import { checkLimits } from './limits.ts';
import { originalFiles, type Provenance, type WayBack } from './original.ts';
import type { Settings, Snapshot, Workspace } from './workspace.ts';

/** A schema for every key, so that a new one cannot be dropped from saves and links unnoticed. */
type Shape<T> = { [K in keyof Required<T>]: z.ZodMiniType<T[K]> };

const index = z.int().check(z.nonnegative());
const file = z.object({ name: z.string().check(z.minLength(1)), text: z.string() });
const namesAreUnique = (files: SourceFile[]) =>
  new Set(files.map(({ name }) => name)).size === files.length;

const target = z.object({
  id: z.string(),
  renderer: z.enum(['kustomize', 'helm']),
  folder: z.string(),
  values: z.optional(z.array(z.string())),
  release: z.optional(z.string()),
  namespace: z.optional(z.string()),
});

const settings = z.object({
  version: z.optional(z.string()),
  gates: z.optional(z.record(z.string(), z.boolean())),
  podSecurity: z.optional(z.enum(['privileged', 'baseline', 'restricted'])),
  kruise: z.optional(z.enum(['1.9', '0.7'])),
  policyScope: z.optional(z.enum(['labelled', 'all'])),
  kruiseGates: z.optional(z.record(z.string(), z.boolean())),
  update: z.optional(z.enum(UPDATE_MODES)),
  serviceRanges: z.optional(z.array(z.string())),
  silence: z.optional(z.array(z.string())),
  ignored: z.optional(z.array(z.string())),
  baselines: z.optional(z.array(z.string())),
  apiVersions: z.optional(z.array(z.string())),
  snapshot: z.optional(clusterSnapshotSchema),
  targets: z.optional(z.array(target)),
  cluster: z.optional(clusterSchema),
  placeIn: z.optional(z.string()),
} satisfies Shape<Settings>);

const workspace = z.object({
  files: z.array(file).check(z.refine(namesAreUnique)),
  settings,
} satisfies Shape<Workspace>);

export const snapshotSchema = z.object({
  name: z.string(),
  workspace,
  selection: z.optional(
    z.object({ file: z.string(), object: z.custom<ObjectId>((id) => typeof id === 'string') }),
  ),
} satisfies Shape<Omit<Snapshot, 'formerNames' | 'original'>>);

const savedSelection = z.pipe(
  z.object({
    file: z.string(),
    document: index,
    item: index,
    target: z.optional(z.string()),
    shown: z.optional(z.string()),
    whole: z.optional(z.boolean()),
  } satisfies Shape<SavedSelection>),
  z.transform(({ target = PLAIN.id, shown, whole, ...declared }) => ({
    file: shown ?? declared.file,
    object: whole ? wholeFileId(target, declared.file) : objectId(target, declared),
  })),
);

const partName = z.union([z.string(), z.number()]);
const formerName = z.object({
  object: z.string(),
  of: z.enum(['object', 'pods', ...PARTS]),
  was: partName,
  labels: z.optional(z.record(z.string(), z.string())),
  at: z.optional(index),
  now: z.optional(partName),
} satisfies Shape<FormerName>);

const savedSchema = z.extend(snapshotSchema, {
  selection: z.optional(savedSelection),
  formerNames: z.optional(z.array(z.tuple([z.string(), z.array(formerName)]))),
});

const savedOriginal = z.object({
  root: z.optional(z.string()),
  folder: z.optional(z.string()),
  encodings: z.optional(z.array(z.tuple([z.string(), z.enum(['utf-16le', 'utf-16be'])]))),
  earlier: z.array(file),
  added: z.array(z.string()),
} satisfies Shape<Provenance & WayBack & { encodings: unknown }>);

/** The one way in for whatever was saved or shared. `what` names it in errors. */
export function restore(data: unknown, what: string): Snapshot {
  const format = childOf(data, 'manifestDesigner');
  if (typeof format === 'number') checkFormat(format, what);
  const parsed = savedSchema.safeParse(data);
  if (format === FORMAT && parsed.success) return parsed.data;
  const where = parsed.error?.issues[0]?.path.join('.');
  throw new Error(`${what} is damaged${where ? ` at ${where}` : ''}, and was not opened.`);
}

/** Only this browser's own storage can tie a workspace to a folder: a link or a file never does. */
export function restoreSaved(
  data: { original: unknown; workspace: unknown },
  what: string,
): Snapshot {
  const snapshot = restore(data, what);
  const saved = savedOriginal.safeParse(data.original).data;
  if (!saved) return snapshot;
  const { earlier, added, encodings, ...provenance } = saved;
  const encodingOf = new Map(encodings);
  const files = originalFiles(snapshot.workspace.files, { earlier, added }).map((one) =>
    encodingOf.has(one.name) ? { ...one, encoding: encodingOf.get(one.name) } : one,
  );
  return { ...snapshot, original: { ...provenance, files } };
}

export function deserialize(text: string, what: string): Snapshot {
  const data = parseJson(text.replace(/^\uFEFF/, ''));
  if (data === undefined) throw new Error(`${what} is damaged or cut short, and was not opened.`);
  const snapshot = restore(data, what);
  checkLimits(snapshot.workspace);
  return snapshot;
}
