import type { Diagnostic, Fix } from '../../src/core/base/finding.ts';
import { deepEqual, type JsonObject } from '../../src/core/base/json.ts';
import { formatPath } from '../../src/core/base/path.ts';
import { applySplices, shift } from '../../src/core/base/text.ts';
import { COMPANIONS, companionFor } from '../../src/core/compose/companions.ts';
import { convertKind } from '../../src/core/compose/convert.ts';
import { keyOrder } from '../../src/core/compose/key-order.ts';
import { WORKLOAD_KINDS, workloadKindOf } from '../../src/core/schema/kinds.ts';
import { readParameters } from '../../src/core/generate/live.ts';
import { writeCommand } from '../../src/core/generate/write-command.ts';
import type { Analysis, AnalyzeOptions } from '../../src/core/pipeline/analysis.ts';
import { analyze } from '../../src/core/pipeline/analyzer.ts';
import { editDocument } from '../../src/core/yaml/edit.ts';
import { Refused } from '../../src/core/yaml/edit/refusal.ts';
import type { ObjectId } from '../../src/core/render/object.ts';
import type { Service } from '../../src/worker/service.ts';
import type { Random } from '../oracle/fuzz/random.ts';
import { SCHEMA } from './schema.ts';

/** What must hold for any text at all. Each of these throws where it does not. */

const MOST_FIXES_TRIED = 4;

export function expectWellFormed(text: string, { diagnostics }: Analysis): void {
  for (const { reason, message, range } of diagnostics) {
    if (!(range.start >= 0 && range.start <= range.end && range.end <= text.length)) {
      throw new Error(`${reason} lies outside the text.`);
    }
    if (/\bundefined\b|\[object |\bNaN\b|native code/.test(message)) {
      throw new Error(`${reason} has a garbled message.\n${message}`);
    }
  }
}

function withFix(text: string, { documents }: Analysis, finding: Diagnostic, fix: Fix): string {
  const object = documents[finding.document];
  if (!fix.intents || !object) return applySplices(text, fix.splices ?? []);
  const { range, item } = object;
  const options = { order: keyOrder, shared: 'detach' } as const;
  const result = editDocument(text.slice(range.start, range.end), item, fix.intents, options);
  if (result.refused) {
    throw new Error(`A fix for ${finding.reason} is refused (${result.refused.reason}).`);
  }
  return applySplices(
    text,
    result.splices.map((splice) => shift(splice, range.start)),
  );
}

async function expectFixWorks(
  text: string,
  options: AnalyzeOptions,
  analysis: Analysis,
  [finding, fix]: readonly [Diagnostic, Fix],
) {
  const fixed = withFix(text, analysis, finding, fix);
  if (fixed === text) throw new Error(`A fix for ${finding.reason} changes nothing.`);
  if (!fix.safe) return;
  const after = await analyze(fixed, options);
  const alike = ({ diagnostics }: Analysis) =>
    diagnostics.filter(
      (one) => one.document === finding.document && one.message === finding.message,
    ).length;
  if (alike(after) >= alike(analysis)) {
    throw new Error(`A safe fix for ${finding.reason} leaves it in place.`);
  }
  // In a refused object, one fault can hide the next.
  const [was, is] = [analysis, after].map(({ documents }) => documents[finding.document]?.verdict);
  if (was !== 'rejected' && is === 'rejected' && finding.reason !== 'IgnoredText') {
    throw new Error(`A safe fix for ${finding.reason} gets its object refused.`);
  }
}

export async function expectFixesWork(
  text: string,
  options: AnalyzeOptions,
  analysis: Analysis,
  random: Random,
) {
  const offers = analysis.diagnostics.flatMap((finding) =>
    (finding.fixes ?? []).map((fix) => [finding, fix] as const),
  );
  for (let tried = 0; tried < MOST_FIXES_TRIED && offers.length > 0; tried++) {
    for (const offer of offers.splice(random.below(offers.length), 1)) {
      const [{ path, message }, { title }] = offer;
      await expectFixWorks(text, options, analysis, offer).catch((error: Error) => {
        error.message += `\n“${title}” at ${formatPath(path)}: ${message}`;
        throw error;
      });
    }
  }
}

export function expectSame(cached: Analysis, fresh: Analysis): void {
  if (!deepEqual(cached, fresh)) throw new Error('A cached answer differs from a fresh one.');
}

/** Asks what the panels ask about an object. Each answer must survive the way out of a worker. */
export async function askPanels(service: Service, id: ObjectId) {
  const node = { nodeName: 'node-1', source: { type: 'file', location: '/pod.yaml' } } as const;
  const scene = { down: [] };
  const { workloads } = await service.query(undefined, '', 'placement', scene);
  const subject = { workload: workloads[0]?.key ?? '' };
  structuredClone([
    await service.query(undefined, '', 'stored', { id, wantsPod: true }),
    await service.query(undefined, '', 'changes', id),
    await service.query(undefined, '', 'cleanUp', id),
    await service.query(undefined, '', 'staticPod', { id, node }),
    workloads,
    await service.query(undefined, '', 'placementOutcome', id),
    await service.query(undefined, '', 'placementVerdicts', { scene, subject }),
  ]);
}

/** Does to an object what the form's buttons do. An edit may be refused, but must not throw. */
export function pressButtons(text: string, item: number, object: JsonObject, random: Random): void {
  const read = readParameters(object);
  if (read) writeCommand(read.generator, read.parameters);
  for (const companion of COMPANIONS) companionFor(companion, object, []);
  const from = workloadKindOf(object);
  if (!from) return;
  try {
    const { intents } = convertKind(object, from, random.pick(WORKLOAD_KINDS), SCHEMA);
    editDocument(text, item, intents, { order: keyOrder, rescueAbove: 'spec' });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
}
