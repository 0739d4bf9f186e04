import { createAnalyzer } from '../core/pipeline/analyzer.ts';
import { asSarif } from './formats/sarif.ts';
import { asText } from './formats/text.ts';
import { readInputs } from './inputs.ts';
import { readOptions } from './options.ts';
import { type Report, reportOn } from './report.ts';

const FORMATS = {
  text: asText,
  json: (report: Report) => JSON.stringify(report, undefined, 2),
  sarif: asSarif,
};

/** Returns the exit code. */
export async function check(args: string[]): Promise<number> {
  const { paths, baselinePaths, format, withHints, cluster } = readOptions(args);
  const files = await readInputs(paths);
  const baselines = (await readInputs(baselinePaths)).map(({ text }) => text);
  const { documents, diagnostics, targets } = await createAnalyzer().analyze(files, {
    ...cluster,
    baselines,
  });
  // A pipeline whose renderer failed, or a mistyped folder, must not pass for lack of input.
  if (documents.length === 0 && targets.every(({ build }) => build === 'whole')) {
    throw new Error('There are no objects to check.');
  }

  const shown = diagnostics.filter(({ hint }) => withHints || !hint);
  const report = reportOn(files, { documents, diagnostics: shown, targets }, cluster.version);
  process.stdout.write(`${FORMATS[format](report)}\n`);
  return report.totals.rejected + report.totals.failedTargets > 0 ? 1 : 0;
}
