import type { JsonObject } from '../core/base/json.ts';
import { listOf } from '../core/base/wording.ts';
import type { Conversion } from '../core/compose/convert.ts';
import { nameOf } from '../core/compose/names.ts';
import { notify } from '../state/notices.ts';
import { undoIfLatest } from '../state/store.ts';
import { addObjects } from './add-objects.ts';

function offerClaims(claims: readonly JsonObject[]): void {
  const names = listOf(claims.map(nameOf), 'and');
  const them = claims.length === 1 ? 'that claim' : 'those claims';
  notify({
    message: `All its pods now mount ${names}. Add ${them}, unless already in the cluster.`,
    stays: true,
    action: { label: 'Add', run: () => addObjects(claims) },
  });
}

/** Says what the change of kind that was just made has cost. */
export function tellOfConversion(kind: string, { dropped, claims = [] }: Conversion): void {
  if (dropped.length === 0) return;
  const article = kind.startsWith('A') ? 'An' : 'A';
  notify({
    message: `${article} ${kind} has no place for ${listOf(dropped)}, so that was removed.`,
    action: { label: 'Undo', run: undoIfLatest() },
  });
  if (claims.length > 0) offerClaims(claims);
}
