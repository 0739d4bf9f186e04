// Why Helm would fail on a release, or why we cannot tell.
import { groupBy } from '../../base/collections.ts';
import { dnsSubdomain } from '../../base/formats.ts';
import { isObject, valueAt } from '../../base/json.ts';
import { quoted } from '../../base/wording.ts';
import type { SourceFinding } from '../../render/renderer.ts';
import { findingIn } from '../../render/source-findings.ts';
import type { FileRange } from '../../render/tree.ts';
import { lineEnd, lineStart } from '../../yaml/lines.ts';
import { kubeVersionOf } from '../chart/capabilities.ts';
import { ChartFault, rangeIn } from '../chart/chart-file.ts';
import { chartsIn } from '../chart/dependencies.ts';
import type { Chart } from '../chart/load.ts';
import { isInRange } from '../go/semver.ts';
import { type Site, TemplateError } from '../template/syntax.ts';
import { keysPrintedIn, templateWriters, valuesWriters } from '../trace/writers.ts';
import { checkAgainstSchema } from '../values/schema.ts';
import { type Printed, printedBy, type Release } from './release.ts';
import type { TemplateRun } from './run.ts';
import type { TemplateFile } from './templates.ts';

const LONGEST_NAME = 53;
const LONGEST_CHAIN = 6;

/** As in Helm, only those of the outermost chart count, switched on or not. */
export function missingDependencies({ requirements, charts }: Chart): number[] {
  return (requirements.dependencies ?? []).flatMap(({ Name }, index) =>
    charts.some(({ metadata }) => metadata.name === Name) ? [] : index,
  );
}

function chartFaults({ spec, outcome }: Release): SourceFinding[] {
  const { chart, context } = outcome.install;
  const { metadata, requirements } = chart;
  const findings = missingDependencies(chart).map((index) => {
    const name = quoted(requirements.dependencies?.[index]?.Name ?? '');
    const message = `${name} is not in charts/, so what it makes is not checked. Run "helm dependency build" in ${spec.chart || 'this folder'}.`;
    return findingIn(
      requirements.locate(['dependencies', index, 'name']),
      'unchecked',
      'MissingDependency',
      message,
    );
  });
  const refuse = (key: string, reason: string, message: string) =>
    findings.push(findingIn(metadata.locate([key]), 'error', reason, message));
  const version = kubeVersionOf(context);
  if (metadata.isLibrary)
    refuse(
      'type',
      'LibraryChart',
      'A library chart cannot be installed, only used by another chart.',
    );
  if (metadata.kubeVersion && !isInRange(metadata.kubeVersion, version)) {
    refuse('kubeVersion', 'KubeVersion', `This chart is not for Kubernetes ${version}.`);
  }
  if (spec.name.length > LONGEST_NAME || dnsSubdomain(spec.name)) {
    const rule = `Use at most ${LONGEST_NAME} lowercase letters, digits, dashes and dots.`;
    refuse('name', 'ReleaseName', `${quoted(spec.name)} cannot name a release. ${rule}`);
  }
  return findings;
}

function schemaFaults(release: Release): SourceFinding[] {
  const { root, values } = release.outcome.inputs;
  return chartsIn(root).flatMap(({ chart: { schema }, path }) => {
    const own = valueAt(values, path);
    if (!schema || !isObject(own)) return [];
    try {
      return checkAgainstSchema(schema, own).map(({ path: inner, onKey, message }) =>
        findingIn(
          release.locateKey([...path, ...inner], onKey) ?? rangeIn(schema),
          'error',
          'ValuesSchema',
          message,
        ),
      );
    } catch (error) {
      if (error instanceof ChartFault) return error.finding;
      throw error;
    }
  });
}

function lineOf({ within: { text, file }, start }: Site): string {
  return file ? `${file.name}:${text.slice(0, start).split('\n').length}` : 'tpl';
}

/** A text that `tpl` was given is a value, as a rule. */
function placeOf(
  site: Site,
  release: Release,
  run: TemplateRun | undefined,
): FileRange | undefined {
  const { file, text } = site.within;
  if (file) return rangeIn(file, site);
  const slot = run?.log.slots[run.log.seen.indexOf(text)];
  return slot?.isValue ? release.locateKey(slot.path) : undefined;
}

/** What a template might have run with. */
function whatIsLacking({ spec, outcome }: Release, { lookup }: TemplateRun): string | undefined {
  if (lookup) return 'what lookup finds in the cluster';
  if (spec.gaps?.length) return 'values that are not here';
  return missingDependencies(outcome.install.chart).length > 0 ? 'a missing dependency' : undefined;
}

function templateFault(
  error: TemplateError,
  release: Release,
  template: TemplateFile,
  run?: TemplateRun,
): SourceFinding {
  const { sites, isOverrun } = error;
  const index = Math.max(
    sites.findIndex((site) => placeOf(site, release, run)),
    0,
  );
  const site = sites[index];
  const at = (site && placeOf(site, release, run)) ?? rangeIn(template.file);
  const callers = [
    ...new Set(sites.slice(site?.within.file?.archive ? index : index + 1).map(lineOf)),
  ];
  const shown =
    callers.length > LONGEST_CHAIN
      ? callers.toSpliced(LONGEST_CHAIN - 2, callers.length - LONGEST_CHAIN + 1, '…')
      : callers;
  const chain = shown.length > 0 ? ` Reached from ${shown.join(', from ')}.` : '';
  if (isOverrun)
    return findingIn(
      at,
      'unchecked',
      'Limit',
      `This is not checked: the chart ${error.message}.${chain}`,
    );
  const message = error.message.trim().replace(/[^.?!]$/, '$&.') + chain;
  const lacks = run && whatIsLacking(release, run);
  return lacks
    ? findingIn(
        at,
        'unchecked',
        'TemplateNotRun',
        `This is not checked, as it may need ${lacks}. ${message}`,
      )
    : findingIn(at, 'error', 'Template', message);
}

function outputFault(printed: Printed, release: Release): SourceFinding[] {
  const { text, fault } = printed.manifest;
  if (!fault) return [];
  const at = Math.min(fault.range.start, text.length);
  const line = { start: lineStart(text, at), end: lineEnd(text, at) };
  const spans = release.spansOf(printed);
  const users = valuesWriters(keysPrintedIn(spans, line), release.placesOf).filter(
    ({ role }) => role === 'values',
  );
  const [writer = rangeIn(printed.template.file)] = [
    ...users,
    ...templateWriters(spans, { start: at, end: at + 1 }),
  ];
  const message = `What ${printed.template.file.name} prints cannot be read as an object. ${fault.message}`;
  return [findingIn(writer, 'error', 'RenderedYaml', message)];
}

export function faultsOf(release: Release): SourceFinding[] {
  const { templates, runs } = release.outcome;
  const unreadable = templates.flatMap((template) =>
    template.parsed instanceof TemplateError
      ? templateFault(template.parsed, release, template)
      : [],
  );
  // What an unreadable file defines is missing, and that would be blamed on all who include it.
  const failed = [...runs].flatMap(([template, run]) =>
    run.error && unreadable.length === 0 ? templateFault(run.error, release, template, run) : [],
  );
  const all = [
    ...chartFaults(release),
    ...(release.spec.gaps?.length ? release.spec.gaps : schemaFaults(release)),
    ...unreadable,
    ...failed.toReversed(),
    ...printedBy(release.outcome).flatMap((printed) => outputFault(printed, release)),
  ];
  const keyOf = ({ file, range, message }: SourceFinding) =>
    `${file} ${range.start} ${message.split(' Reached from ')[0]}`;
  return [...groupBy(all, keyOf).values()].flatMap(([first]) => first ?? []);
}
