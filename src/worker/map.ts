import { append, NOTHING } from '../core/base/collections.ts';
import type { Folds } from '../core/map/fold.ts';
import type { Remark, Reviewed } from '../core/map/notes.ts';
import type { Arrangement, Picture } from '../core/map/picture.ts';
import { usesAndUsers } from '../core/map/uses.ts';
import type { Inspection } from '../core/pipeline/findings/diagnostics.ts';
import type { Member } from '../core/references/member.ts';
import { declarationOf, type ObjectId } from '../core/render/object.ts';
import type { QueryContext } from './queries.ts';

/** The references that an edit broke. Only the worker that sees every revision can tell those. */
export type Stranded = readonly (Remark & { object?: ObjectId })[];

function reviewedIn(inspection: Inspection, target: string, stranded: Stranded) {
  const index = inspection.indexes.get(target);
  if (!index) return undefined;
  const documents = inspection.documents.filter((one) => one.target === target);
  const ids = new Map(index.members.map((member, at) => [member, documents[at]?.id]));
  const findings = new Map<ObjectId | undefined, Remark[]>();
  for (const one of stranded) append(findings, one.object, one);
  for (const one of inspection.diagnostics)
    append(findings, inspection.documents[one.document]?.id, one);
  function idOf(member: Member) {
    const id = ids.get(member);
    if (!id) throw new Error(`${member.key} is not of this target.`);
    return id;
  }
  const findingsOf = (member: Member) => findings.get(idOf(member)) ?? NOTHING;
  return { index, idOf, findingsOf, documents } satisfies Reviewed & { documents: unknown };
}

export interface UsesRequest {
  id: ObjectId | undefined;
  stranded: Stranded;
}

export async function uses({ analyzed }: QueryContext, { id, stranded }: UsesRequest) {
  const reviewed = id && reviewedIn(await analyzed(), declarationOf(id).target, stranded);
  const member = reviewed?.index.members.find((one) => reviewed.idOf(one) === id);
  return reviewed && member && { id, ...usesAndUsers(member, reviewed) };
}

export interface MapRequest {
  folds: Folds;
  stranded: Stranded;
  /** The user is typing, so what was drawn last stays where it is. */
  holds: boolean;
}

let last: { target: string; picture: Picture; arrangement: Arrangement } | undefined;
let layout = 0;

export async function map({ analyzed, target }: QueryContext, request: MapRequest) {
  const [inspection, { pictureOf }] = await Promise.all([
    analyzed(),
    import('../core/map/picture.ts'),
  ]);
  const reviewed = reviewedIn(inspection, target, request.stranded);
  if (!reviewed) return undefined;
  const kept = request.holds && last?.target === target ? last : undefined;
  // Half-typed text takes an object's links away only for a moment.
  const isHalfTyped =
    inspection.targets.some((one) => one.target.id === target && one.build === 'failed') ||
    reviewed.documents.some(({ id, written }) => !written && kept?.arrangement.boxes.has(id));
  if (kept && isHalfTyped) return { target, picture: kept.picture, layout, isBehind: true };
  last = { target, ...pictureOf(reviewed, request.folds, kept?.arrangement) };
  if (last.arrangement !== kept?.arrangement) layout++;
  return { target, picture: last.picture, layout, isBehind: false };
}
