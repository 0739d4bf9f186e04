import { count, grouped } from '../base/wording.ts';
import type { Verdict } from './analysis.ts';

/** Objects by verdict, and the server's warnings. */
export type Totals = Record<Verdict | 'warnings', number>;

/** One line on many objects. What is unchecked never counts as accepted. */
export function summarize({ accepted, rejected, unchecked, warnings }: Totals, server: string) {
  const objects = accepted + rejected + unchecked;
  if (objects === 0) return 'No objects to check';

  const all = count(objects, 'object');
  const share = (part: number) => (part === objects ? all : `${grouped(part)} of ${all}`);
  const parts = [];
  if (rejected > 0) parts.push(`${server} would reject ${share(rejected)}`);
  else if (accepted > 0) parts.push(`${server} would accept ${share(accepted)}`);
  else parts.push(`No errors found in ${all}`);
  if (warnings > 0) parts.push(count(warnings, 'warning'));
  if (unchecked > 0) parts.push(`${grouped(unchecked)} unchecked`);
  return parts.join('; ');
}
