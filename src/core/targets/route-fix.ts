import type { Diagnostic, Fix } from '../base/finding.ts';
import { declarationOf, type TargetObject } from '../render/object.ts';
import { isWithin } from '../render/paths.ts';
import { type EditScope, type ObjectEditOptions, type RoutedEdit, routeEdit } from './route.ts';
import { baseDestination } from './sharing.ts';

/** What decides where a finding is mended. */
export type Mendable = Pick<Diagnostic, 'source' | 'file' | 'targets'>;

/** A slip is a mistake with one evident remedy, or one that no target made from the base escapes. */
function isSlipInBase(
  { targets, files }: EditScope,
  object: TargetObject,
  found: Mendable,
  fix: Fix,
) {
  const own = targets.find(({ target }) => target.id === declarationOf(object.id).target);
  const base = own && baseDestination(own, targets, files, object.home.file);
  if (!base || (found.file !== base.name && isWithin(found.file, own.target.folder))) return false;
  const isFault = found.source === 'error' || found.source === 'warning';
  return fix.safe || (isFault && base.sharedBy.every((id) => found.targets?.includes(id)));
}

/** A slip is mended where it was made, for all the targets that share it. Other fixes go where edits do. */
export function routeFix(
  scope: EditScope,
  object: TargetObject,
  found: Mendable,
  fix: Fix,
  options: ObjectEditOptions,
): RoutedEdit {
  const { intents = [] } = fix;
  if (isSlipInBase(scope, object, found, fix)) {
    const routed = routeEdit(scope, object, intents, { ...options, toBase: true });
    if (routed.refused?.reason !== 'unsafe') return routed;
  }
  return routeEdit(scope, object, intents, options);
}
