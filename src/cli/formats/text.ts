import { someOf } from '../../core/base/wording.ts';
import { printable } from '../printable.ts';
import type { Report, ReportedFinding } from '../report.ts';

export const labelOf = ({ hint, source }: ReportedFinding) => (hint ? ('hint' as const) : source);

export const placeOf = ({ file, start }: ReportedFinding) =>
  `${file}:${start.line}:${start.column}`;

/** Its object, its field or rule, and the targets or the template that have it. */
export function subjectOf(finding: ReportedFinding, { documents }: Report): string {
  const { document, source, reason, field, targets, template } = finding;
  const { kind, name } = documents[document] ?? {};
  return [
    [kind, name].filter(Boolean).join(' '),
    source === 'advice' ? reason : field,
    targets && `in ${someOf(targets)}`,
    template && `from ${template}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function sentenceOf(finding: ReportedFinding, report: Report): string {
  const subject = subjectOf(finding, report);
  return subject ? `${finding.message} (${subject})` : finding.message;
}

/** One line a problem, in the form that editors and CI logs turn into links. */
export function asText(report: Report): string {
  const lines = report.diagnostics.map((one) =>
    printable(`${placeOf(one)}: ${labelOf(one)}: ${sentenceOf(one, report)}`),
  );
  return [...lines, report.summary].join('\n');
}
