import { cleanUp } from '../core/update/clean-up.ts';
import { describeUpdate } from '../core/update/describe.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import type { QueryContext } from './queries.ts';

export async function changesOf({ documentOf, tryOut }: QueryContext, ref: ObjectRef) {
  const { written, baseline } = (await documentOf(ref)) ?? {};
  return { ref, update: written && baseline && describeUpdate(written, baseline, await tryOut()) };
}

export async function cleanUpFor({ documentOf, tryOut }: QueryContext, ref: ObjectRef) {
  const { written, baseline } = (await documentOf(ref)) ?? {};
  return written ? cleanUp(written, baseline, await tryOut()) : [];
}
