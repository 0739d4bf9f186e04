import { groupBy } from '../../core/base/collections.ts';
import { count, someOf } from '../../core/base/wording.ts';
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

const lacksDefinition = ({ reason }: ReportedFinding) =>
  reason === 'NoDefinition' || reason === 'SchemaOnly';

/** For people, that a kind has no definition is said once. `index` is among the report's findings. */
export function toldOnce({ diagnostics }: Report): { finding: ReportedFinding; index: number }[] {
  const byKind = groupBy(diagnostics.filter(lacksDefinition), ({ message }) => message);
  return diagnostics.flatMap((finding, index) => {
    const [first, ...others] = (lacksDefinition(finding) && byKind.get(finding.message)) || [
      finding,
    ];
    if (first !== finding) return [];
    if (others.length === 0) return { finding, index };
    const message = `${finding.message} The same goes for ${count(others.length, 'other')}.`;
    return { finding: { ...finding, message }, index };
  });
}

/** One line a problem, in the form that editors and CI logs turn into links. */
export function asText(report: Report): string {
  const lines = toldOnce(report).map(({ finding: one }) =>
    printable(`${placeOf(one)}: ${labelOf(one)}: ${sentenceOf(one, report)}`),
  );
  return [...lines, report.summary].join('\n');
}
