import path from 'node:path';
import { memoByText } from '../../core/base/memo.ts';
import { ancestorsOf } from '../ancestors.ts';
import { isFile, nameOf } from '../inputs.ts';
import { printable } from '../printable.ts';
import type { Report, ReportedFinding } from '../report.ts';
import { labelOf, placeOf, sentenceOf, toldOnce } from './text.ts';

const COMMANDS = { error: 'error', warning: 'warning', advice: 'notice', unchecked: 'notice' };

const asData = (text: string) => printable(text.replaceAll(/[%\r\n]/g, encodeURIComponent));
const asProperty = (text: string) => asData(text).replaceAll(/[:,]/g, encodeURIComponent);

/** GitHub counts from the root of the repository, wherever the step runs. */
function inRepository(file: string): string | undefined {
  if (!isFile(file)) return undefined;
  const { gitRoot } = ancestorsOf(file);
  return gitRoot ? nameOf(path.relative(gitRoot, file)) : file;
}

function propertiesOf(finding: ReportedFinding, file: string | undefined): string {
  const { start, end, reason } = finding;
  // GitHub takes columns only within one line.
  const columns = start.line === end.line && { col: start.column, endColumn: end.column };
  const place = file && { file, line: start.line, endLine: end.line, ...columns };
  return Object.entries({ ...place, title: `${labelOf(finding)}: ${reason}` })
    .map(([key, value]) => `${key}=${asProperty(String(value))}`)
    .join(',');
}

/** Workflow commands, which GitHub Actions shows on the lines of a pull request. */
export function asGithub(report: Report): string {
  const fileFor = memoByText(inRepository);
  const lines = toldOnce(report).map(({ finding: one }) => {
    const command = COMMANDS[one.refusesPods ? 'error' : one.source];
    // The job's log shows the message alone.
    const message = `${placeOf(one)}: ${sentenceOf(one, report)}`;
    return `::${command} ${propertiesOf(one, fileFor(one.file))}::${asData(message)}`;
  });
  return [...lines, report.summary].join('\n');
}
