import { supportedVersion } from '../core/base/versions.ts';
import { wouldFail } from '../core/pipeline/findings/summary.ts';
import { ROLE_LABELS } from '../core/files/labels.ts';
import { createInspector } from '../core/pipeline/analyzer.ts';
import { secretContextOf } from '../core/targets/secret-context.ts';
import { readBaselines } from './baselines.ts';
import { chartTargets } from './chart-options.ts';
import { asSarif } from './formats/sarif.ts';
import { asText } from './formats/text.ts';
import { nameOf, readInputs } from './inputs.ts';
import { leftAlone } from './left-alone.ts';
import { readOptions } from './options.ts';
import { print } from './output.ts';
import { printable } from './printable.ts';
import { type Report, reportOn } from './report.ts';
import { tuneEngineFor } from './tuning.ts';

export const FORMATS = {
  text: asText,
  json: (report: Report) => JSON.stringify(report, undefined, 2),
  sarif: asSarif,
};

/** Returns the exit code. */
export async function check(args: string[]): Promise<number> {
  const { paths, snapshotPath, baselinePaths, format, withHints, chart, cluster } =
    readOptions(args);
  const inputs = await readInputs([...paths, ...(chart.values ?? [])]);
  await tuneEngineFor(inputs);
  const charts = chartTargets(inputs, chart);
  const alone = leftAlone(paths, inputs);
  for (const name of chart.values ?? []) alone.delete(nameOf(name));
  for (const [name, role] of alone)
    console.error(printable(`${name}: left alone (${ROLE_LABELS[role]})`));
  const files = inputs.filter(({ name }) => !alone.has(name));
  const baselines = await readBaselines(baselinePaths);
  const given = { ...cluster, baselines, targets: charts };
  const options = snapshotPath
    ? await (await import('./snapshot-file.ts')).withSnapshot(given, snapshotPath)
    : given;
  const { documents, diagnostics, targets, repeats, objects } = await createInspector({
    withoutHints: !withHints,
  }).inspect(files, options);
  // A pipeline whose renderer failed, or a mistyped folder, must not pass for lack of input.
  const isEmpty = documents.length === 0 && targets.every(({ build }) => build === 'whole');
  if (isEmpty && !paths.every((given) => alone.has(nameOf(given)))) {
    throw new Error('There are no objects to check.');
  }

  const shown = diagnostics.filter((one) => !repeats.has(one) && (withHints || !one.hint));
  const secrets = shown.length > 0 ? await secretContextOf(files, charts, objects) : undefined;
  const report = reportOn(
    files,
    { documents, diagnostics: shown, targets },
    supportedVersion(options.version),
    secrets,
  );
  await print(`${FORMATS[format](report)}\n`);
  return wouldFail(report.totals) ? 1 : 0;
}
