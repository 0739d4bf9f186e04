import { listingOf } from '../core/origins/listing.ts';
import { valueAt } from '../core/base/json.ts';
import type { Path } from '../core/base/path.ts';
import { applyIntents } from '../core/yaml/edit.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { QueryContext } from './queries.ts';

export interface StoredRequest {
  id: ObjectId;
  /** Asks for the object's pod, if it has one. */
  wantsPod: boolean;
}

export async function storedView(context: QueryContext, { id, wantsPod }: StoredRequest) {
  const object = await context.documentOf(id);
  const traced = object && (await context.originsOf(object));
  if (!traced) return { id, isRead: object?.written !== undefined };
  const pod = wantsPod ? traced.pod : undefined;
  const { root, dropped } = pod ?? traced.object;
  const stored = {
    ...listingOf(root),
    dropped,
    verdict: object.verdict,
    hasPod: traced.pod !== undefined,
    isPod: pod !== undefined,
    /** The workload's own findings cover all else that is wrong with its pod. */
    podFindings: pod?.findings.filter(({ by }) => by) ?? [],
  };
  return { id, isRead: true, stored };
}

export interface FieldRequest {
  id: ObjectId;
  path: Path;
}

/** What the cluster would store for a field, were it left out. */
export async function defaultOf({ documentOf, tryOut }: QueryContext, { id, path }: FieldRequest) {
  const written = (await documentOf(id))?.written;
  if (valueAt(written, path) === undefined || !written) return undefined;
  const without = applyIntents(written, [{ op: 'remove', path }]);
  return valueAt((await tryOut())(without).stored, path);
}
