import type { Finding } from '../../base/finding.ts';
import { count, grouped } from '../../base/wording.ts';
import type { AnalyzedDocument, AnalyzedTarget } from '../analysis.ts';

/** Objects by verdict, the server's warnings, and the overlays and charts that are not rendered whole. */
export function tally(
  objects: readonly Pick<AnalyzedDocument, 'verdict' | 'uncheckedAs' | 'podsRefused'>[],
  findings: readonly Pick<Finding, 'source'>[],
  targets: readonly Pick<AnalyzedTarget, 'build'>[],
) {
  const totals = {
    accepted: 0,
    rejected: 0,
    unchecked: 0,
    // These two count among the unchecked.
    schemaOnly: 0,
    unknown: 0,
    podsRefused: objects.filter(({ podsRefused }) => podsRefused).length,
    warnings: findings.filter(({ source }) => source === 'warning').length,
    failedTargets: targets.filter(({ build }) => build === 'failed').length,
    partialTargets: targets.filter(({ build }) => build === 'partial').length,
  };
  for (const { verdict, uncheckedAs } of objects) {
    totals[verdict]++;
    if (uncheckedAs) totals[uncheckedAs]++;
  }
  return totals;
}

export type Totals = ReturnType<typeof tally>;

export const wouldFail = ({ rejected, podsRefused, failedTargets }: Totals) =>
  rejected + podsRefused + failedTargets > 0;

/** One line on many objects. What is unchecked never counts as accepted. */
export function summarize(totals: Totals, server: string): string {
  const { accepted, rejected, unchecked, warnings, failedTargets, partialTargets } = totals;
  const objects = accepted + rejected + unchecked;
  const all = count(objects, 'object');
  const share = (part: number) => (part === objects ? all : `${grouped(part)} of ${all}`);
  const parts = [];
  if (failedTargets > 0) parts.push(`${count(failedTargets, 'target')} would not build`);
  if (rejected > 0) parts.push(`${server} would reject ${share(rejected)}`);
  else if (accepted > 0) parts.push(`${server} would accept ${share(accepted)}`);
  else if (objects > 0) parts.push(`No errors found in ${all}`);
  if (totals.podsRefused > 0)
    parts.push(`pods of ${count(totals.podsRefused, 'workload')} would be refused`);
  if (warnings > 0) parts.push(count(warnings, 'warning'));
  const sorts = [
    totals.schemaOnly > 0 && `${grouped(totals.schemaOnly)} schema only`,
    totals.unknown > 0 && `${grouped(totals.unknown)} unknown`,
  ]
    .filter(Boolean)
    .join(', ');
  if (unchecked > 0) parts.push(`${grouped(unchecked)} unchecked${sorts && ` (${sorts})`}`);
  if (partialTargets > 0) parts.push(`${count(partialTargets, 'target')} not rendered whole`);
  return parts.join('; ') || 'No objects to check';
}
