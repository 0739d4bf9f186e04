import { cleanUp } from '../core/update/clean-up.ts';
import { describeUpdate } from '../core/update/describe.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { QueryContext } from './queries.ts';

export async function changesOf({ documentOf, tryOut }: QueryContext, id: ObjectId) {
  const { written, baseline } = (await documentOf(id)) ?? {};
  return { id, update: written && baseline && describeUpdate(written, baseline, await tryOut()) };
}

export async function cleanUpFor({ documentOf, tryOut }: QueryContext, id: ObjectId) {
  const { written, baseline } = (await documentOf(id)) ?? {};
  return written ? cleanUp(written, baseline, await tryOut()) : [];
}
