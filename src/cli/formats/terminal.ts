import { styleText } from 'node:util';
import { safeFixOf } from '../../core/base/finding.ts';
import { count } from '../../core/base/wording.ts';
import type { Diagnostic } from '../../core/base/finding.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import type { SecretContext } from '../../core/secrets/omissions.ts';
import { printable } from '../printable.ts';
import type { Report } from '../report.ts';
import { createExcerpter } from './excerpt.ts';
import { labelOf, placeOf, subjectOf, toldOnce } from './text.ts';

const COLOURS = {
  error: 'red',
  warning: 'yellow',
  advice: 'blue',
  unchecked: 'magenta',
  hint: 'cyan',
} as const;

const GUTTER = 6;
const NARROWEST = 30;

const wantsColour = () => !process.env.NO_COLOR && process.env.TERM !== 'dumb';

const paint = (style: Parameters<typeof styleText>[0], text: string) =>
  text && wantsColour() ? styleText(style, text, { validateStream: false }) : text;

/** What a report was made from. */
export interface Evidence {
  files: readonly SourceFile[];
  /** One for each of the report's. */
  diagnostics: readonly Diagnostic[];
  secrets?: SecretContext;
  hasFailed: boolean;
  /** `--fix` was not given, and could be. */
  offersFix: boolean;
}

/** For a person: each problem with the line that it is about. */
export function asTerminal(report: Report, evidence: Evidence): string {
  const { files, diagnostics, secrets, hasFailed, offersFix } = evidence;
  const excerptAt = createExcerpter(diagnostics.length > 0 ? files : [], secrets);
  const width = Math.max(NARROWEST, (process.stdout.columns || 100) - GUTTER - 6);
  const gutter = (text: string) => paint('dim', `${text.padStart(GUTTER)} │ `);

  const blocks = toldOnce(report).map(({ finding, index }) => {
    const [label, subject] = [labelOf(finding), printable(subjectOf(finding, report))];
    const colour = COLOURS[finding.refusesPods ? 'error' : label];
    const heading = [
      paint('bold', `${printable(placeOf(finding))}:`),
      paint(['bold', colour], `${label}:`),
      printable(finding.message),
    ].join(' ');
    const excerpt = diagnostics[index] && excerptAt(diagnostics[index], width);
    if (!excerpt) return `${heading}${subject && paint('dim', ` (${subject})`)}\n`;
    const [before, marked, after] = excerpt;
    const carets = paint(colour, '^'.repeat(marked.length || 1));
    return [
      heading,
      gutter(String(finding.start.line)) + before + paint(colour, marked) + after,
      gutter('') + ' '.repeat(before.length) + carets,
      ...(subject ? [paint('dim', `${'='.padStart(GUTTER + 2)} ${subject}`)] : []),
      '',
    ].join('\n');
  });

  const { unchecked, partialTargets, warnings } = report.totals;
  const tone = hasFailed ? 'red' : unchecked + partialTargets + warnings > 0 ? 'yellow' : 'green';
  const fixable = offersFix ? diagnostics.filter(safeFixOf).length : 0;
  const offer = paint('dim', `--fix can mend ${count(fixable, 'problem')}.`);
  return [...blocks, paint(['bold', tone], report.summary), ...(fixable ? [offer] : [])].join('\n');
}
