import { count } from '../../core/base/wording.ts';
import type { Tone } from '../../ui/SourceIcon.tsx';
import type { Reports } from '../../worker/report.ts';

function tally(reports: Reports) {
  const totals = { objects: 0, accepted: 0, rejected: 0, unchecked: 0, warnings: 0 };
  for (const inFile of reports.values()) {
    for (const { verdict, problems } of inFile) {
      totals.objects++;
      totals[verdict]++;
      for (const { source } of problems) if (source === 'warning') totals.warnings++;
    }
  }
  return totals;
}

/** One line on the whole workspace. What is unchecked never counts as accepted. */
export function summarize(reports: Reports, server: string): { tone: Tone; text: string } {
  const { objects, accepted, rejected, unchecked, warnings } = tally(reports);
  if (objects === 0) return { tone: 'unchecked', text: 'No objects to check' };

  const all = count(objects, 'object');
  const share = (part: number) =>
    part === objects ? all : `${part.toLocaleString('en')} of ${all}`;
  const parts = [];
  if (rejected > 0) parts.push(`${server} would reject ${share(rejected)}`);
  else if (accepted > 0) parts.push(`${server} would accept ${share(accepted)}`);
  else parts.push(`No errors found in ${all}`);
  if (warnings > 0) parts.push(count(warnings, 'warning'));
  if (unchecked > 0) parts.push(`${unchecked.toLocaleString('en')} unchecked`);

  const text = parts.join('; ');
  if (rejected > 0) return { tone: 'error', text };
  if (warnings > 0) return { tone: 'warning', text };
  return { tone: unchecked > 0 ? 'unchecked' : 'success', text };
}
