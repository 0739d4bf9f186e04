import { createInspector } from '../core/pipeline/analyzer.ts';
import { wouldFail } from '../core/pipeline/findings/summary.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { secretContextOf } from '../core/targets/secret-context.ts';
import { readBaselines } from './baselines.ts';
import { trips } from './fail-on.ts';
import type { Evidence } from './formats/terminal.ts';
import { asText } from './formats/text.ts';
import { STANDARD_INPUT } from './inputs.ts';
import { type Format, readOptions } from './options.ts';
import { print } from './output.ts';
import { tell } from './printable.ts';
import { createProgress } from './progress.ts';
import { type Report, reportOn } from './report.ts';
import { readRepository } from './repository.ts';
import { tuneEngineFor } from './tuning.ts';

export const FORMATS: Record<
  Format,
  (report: Report, evidence: Evidence) => Promise<string> | string
> = {
  text: async (report, evidence) =>
    process.stdout.isTTY
      ? (await import('./formats/terminal.ts')).asTerminal(report, evidence)
      : asText(report),
  json: (report) => JSON.stringify(report, undefined, 2),
  sarif: async (report) => (await import('./formats/sarif.ts')).asSarif(report),
  github: async (report) => (await import('./formats/github.ts')).asGithub(report),
};

/** Reads, fixes if asked to, and reviews. */
async function review({ paths, values }: ReturnType<typeof readOptions>) {
  const repository = await readRepository(paths, values);
  repository.notes.forEach(tell);
  tuneEngineFor(repository.files);
  const options = {
    ...repository.options,
    silence: [...(repository.options.silence ?? []), ...(values.silence ?? [])],
    baselines: await readBaselines(values.baseline ?? []),
  };
  const progress = createProgress();
  const inspector = createInspector({
    withoutHints: !values.hints,
    narrow: repository.narrow,
    onRender: ({ id }) => progress.show(`Rendering ${id}`),
    onReview: (done, all) => progress.show(`Checking target ${done + 1} of ${all}`),
  });
  const inspect = (files: readonly SourceFile[]) =>
    inspector.inspect(files, options).finally(progress.clear);
  const { files, notes } = values.fix
    ? await (await import('./fix.ts')).fixOnDisk(repository, inspector.project, inspect)
    : { files: repository.files, notes: [] };
  notes.forEach(tell);
  return { ...repository, files, inspection: await inspect(files) };
}

/** Returns the exit code. */
export async function check(args: string[]): Promise<number> {
  const request = readOptions(args);
  const { paths, values, format, failOn } = request;
  const { files, options, mayBeEmpty, shorten, inspection } = await review(request);
  const { documents, targets, repeats, objects } = inspection;
  // A pipeline whose renderer failed, or a mistyped folder, must not pass for lack of input.
  const isEmpty = documents.length === 0 && targets.every(({ build }) => build === 'whole');
  if (isEmpty && !mayBeEmpty) throw new Error('There are no objects to check.');

  const diagnostics = inspection.diagnostics.filter(
    (one) => !repeats.has(one) && (values.hints || !one.hint),
  );
  const secrets =
    diagnostics.length > 0 ? await secretContextOf(files, options.targets, objects) : undefined;
  const analysis = { documents, diagnostics, targets };
  const report = reportOn(files, analysis, options.version, secrets, shorten);
  const tripped = wouldFail(report.totals) ? [] : failOn.filter((level) => trips(level, report));
  const hasFailed = wouldFail(report.totals) || tripped.length > 0;
  const offersFix = !values.fix && !paths.includes(STANDARD_INPUT);
  const evidence = { files, diagnostics, secrets, hasFailed, offersFix };
  await print(`${await FORMATS[format](report, evidence)}\n`);
  if (tripped.length > 0) tell(`This fails because of --fail-on ${tripped.join(',')}.`);
  return hasFailed ? 1 : 0;
}
