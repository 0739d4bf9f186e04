import { mebibytes } from '../base/bytes.ts';
import {
  childOf,
  isObject,
  type Json,
  type JsonObject,
  parseJson,
  stringOf,
} from '../base/json.ts';
import { LimitError, LIMITS } from '../base/limits.ts';
import { isSnapshotText } from '../files/recognise.ts';
import { requireObjects } from '../yaml/read.ts';
import { cleanObjects, namedWithheld } from './clean.ts';
import { SNAPSHOT_FORMAT } from './format.ts';
import { clusterSnapshotSchema } from './schema.ts';
import type { ClusterSnapshot } from './snapshot.ts';

export function checkSnapshotSize(what: string, size: number): void {
  if (size <= LIMITS.snapshotBytes) return;
  throw new LimitError(
    `${what} is over the limit of ${mebibytes(LIMITS.snapshotBytes)} for a cluster.`,
  );
}

function fromFile(data: Json | undefined, what: string): ClusterSnapshot {
  const format = childOf(data, 'manifestDesignerCluster');
  if (typeof format === 'number' && format > SNAPSHOT_FORMAT)
    throw new Error(`${what} was made by a newer Manifest Designer. Update this one to read it.`);
  const parsed = clusterSnapshotSchema.safeParse(data);
  if (parsed.success) {
    // Whatever wrote it, only what is safe to keep comes out.
    const { objects } = cleanObjects(Object.values(parsed.data.objects).flat());
    return { ...parsed.data, objects };
  }
  const where = parsed.error.issues[0]?.path.join('.');
  throw new Error(
    `${what} is damaged${where ? ` at ${where}` : ' or cut short'}. Take the snapshot again.`,
  );
}

/** The API's own lists, such as a PodList, leave the type out of their items. */
function itemsOfList(list: Json | undefined): JsonObject[] | undefined {
  if (!isObject(list) || !Array.isArray(list.items)) return undefined;
  const type = { apiVersion: list.apiVersion, kind: stringOf(list.kind).replace(/List$/, '') };
  return list.items.filter(isObject).map((item) => (item.kind ? item : { ...item, ...type }));
}

/** A snapshot is saved as JSON, which has no bigints. */
const asJson = (object: JsonObject) =>
  JSON.parse(
    JSON.stringify(object, (_key, value: unknown) =>
      typeof value === 'bigint' ? Number(value) : value,
    ),
  ) as JsonObject;

/** kubectl prints a list's kind after its items. */
const isCutOff = (text: string) =>
  /^\s*(apiVersion: v1\s+items:|\{\s*"apiVersion": "v1",\s*"items":)/.test(text) &&
  !/"kind": "List"/.test(text.slice(-500)) &&
  !/^kind: /m.test(text);

function pastedObjects(text: string, what: string): JsonObject[] {
  try {
    return itemsOfList(parseJson(text)) ?? requireObjects(text).map(asJson);
  } catch (cause) {
    // The reader's message may quote the text, which is not yet rid of its secrets.
    const why = cause instanceof Error ? cause.message : '';
    const shown = /["“]/.test(why) ? why.replace(/^(Line \d+).*/s, '$1 is at fault.') : why;
    const cure = 'Give a snapshot, or what kubectl get prints with -o yaml or -o json.';
    throw new Error(`${what} cannot be read. ${shown} ${cure}`, { cause });
  }
}

/**
 * Reads what `manifest-designer snapshot` wrote, or what `kubectl get` prints as YAML or JSON.
 * Throws an error that says what is wrong with the text. `name` is that of its file.
 */
export function readSnapshot(text: string, name?: string, now = new Date()): ClusterSnapshot {
  const what = name ?? 'This text';
  checkSnapshotSize(what, text.length);
  const bare = text.replace(/^\uFEFF/, '');
  if (isSnapshotText(bare)) return fromFile(parseJson(bare), what);
  if (isCutOff(bare))
    throw new Error(`${what} looks cut off: its list has no closing “kind: List”.`);
  const { objects, withheld } = cleanObjects(pastedObjects(bare, what));
  if (Object.keys(objects).length === 0) {
    throw new Error(
      `${what} has nothing that describes a cluster, such as namespaces, definitions, policies, quotas, classes or nodes.`,
    );
  }
  const leftOut = namedWithheld(withheld);
  return {
    name: name ?? 'Pasted cluster',
    takenAt: now.toISOString(),
    listed: [],
    leftOut,
    objects,
  };
}

/** The later of two objects of one name counts. The whole is as old as the earlier part. */
export function withAdded(snapshot: ClusterSnapshot, added: ClusterSnapshot): ClusterSnapshot {
  const all = [snapshot, added].flatMap(({ objects }) => Object.values(objects).flat());
  const leftOut = { ...snapshot.leftOut, ...added.leftOut };
  return { ...snapshot, leftOut, objects: cleanObjects(all).objects };
}
