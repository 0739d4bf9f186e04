import { itemsAt, type JsonObject, stringAt } from '../../../src/core/base/json.ts';
import { analyze, type AnalyzeOptions } from '../../../src/core/index.ts';
import { podTemplatePath } from '../../../src/core/schema/pod-template.ts';
import type { ApiServer } from '../api-server.ts';
import { SERVICE_RANGE } from '../control-plane.ts';
import { patched, readBases, toJson } from '../manifests.ts';
import { compare, type Disagreement, ourVerdict, type Verdict } from '../verdict.ts';
import { type Edit, edited, randomEdits } from './edits.ts';
import type { Random } from './random.ts';

export type Mode = 'create' | 'replace' | 'apply';

/** One question for both sides. On an update, `start` is stored first. */
export interface Trial {
  mode: Mode;
  start: JsonObject;
  edits: Edit[];
  /** What somebody else does to the stored object in between, which an apply has to merge with. */
  drift: Edit[];
  /** The edits go on the object as the server returns it, rather than as it was written. */
  fromLive: boolean;
}

export interface Outcome {
  theirs: Verdict;
  disagreement: Disagreement | undefined;
}

const ALL = [...readBases().values()];
const PODS = ALL.filter(({ kind }) => kind === 'Pod');

/** Kinds with pods have the most rules, so they are here twice. */
export const BASES = [...ALL, ...ALL.filter((base) => podTemplatePath(base))];

export function withRichPod(workload: JsonObject, random: Random): JsonObject {
  const template = podTemplatePath(workload);
  if (!template || workload.kind === 'Pod' || random.percent(50)) return workload;
  const path = [...template, 'spec'];
  return patched(edited(workload, [{ path, value: random.pick(PODS).spec }]), {
    'pod.restartPolicy': stringAt(workload, [...path, 'restartPolicy']) ?? null,
    'pod.activeDeadlineSeconds': null,
  });
}

export function randomTrial(bases: JsonObject[], mode: Mode, random: Random): Trial {
  const base = withRichPod(random.pick(bases), random);
  const isUpdate = mode !== 'create';
  const before = isUpdate ? randomEdits(base, random.below(3), true, random) : [];
  const start = edited(base, before);
  const edits = randomEdits(start, random.pick([1, 1, 1, 2, 2, 2, 3, 3, 4, 6]), isUpdate, random);
  const drift = mode === 'apply' ? randomEdits(start, random.below(4), true, random) : [];
  return {
    mode,
    start,
    edits,
    drift,
    fromLive: isUpdate && random.percent(mode === 'apply' ? 25 : 65),
  };
}

/** The server numbers the volumes of a StatefulSet's claim templates in another order each time. */
export function withoutClaimOrder(verdict: Verdict, claims: number): Verdict {
  const errors = verdict.errors.map((error) =>
    error.replace(/\.volumes\[(\d+)]/, (step, index) =>
      index < claims ? '.volumes[claim]' : step,
    ),
  );
  return { ...verdict, errors };
}

async function judge(theirs: Verdict, manifest: string, options: AnalyzeOptions) {
  try {
    const cluster = { ...options, serviceRanges: [SERVICE_RANGE] };
    const [document] = (await analyze(manifest, { ...cluster, defaultAdmission: false })).documents;
    if (!document) return { theirs, disagreement: undefined };
    const claims = itemsAt(document.stored, ['spec', 'volumeClaimTemplates']).length;
    const ours = withoutClaimOrder(ourVerdict(document), claims);
    return { theirs, disagreement: compare(withoutClaimOrder(theirs, claims), ours) };
  } catch (error) {
    const detail = error instanceof Error ? (error.stack ?? '').split('\n', 2).join() : '';
    return { theirs, disagreement: { type: 'crash', detail } } satisfies Outcome;
  }
}

let storedCount = 0;

/** Gives nothing where the name is taken, or the object to update cannot be stored. */
export async function runTrial(
  { mode, start, edits, drift, fromLive }: Trial,
  server: ApiServer,
  options: AnalyzeOptions,
): Promise<Outcome | undefined> {
  if (mode === 'create') {
    const manifest = edited(start, edits);
    const theirs = await server.dryCreate(manifest);
    const isTaken = theirs.refusal?.includes('already exists');
    return isTaken ? undefined : judge(theirs, toJson(manifest), options);
  }
  const previous = patched(start, { 'metadata.name': `web-${process.pid}-${storedCount++}` });
  let live = await server.store(previous, mode === 'apply' ? 'apply' : 'create');
  if (!live) return undefined;
  for (const edit of drift) live = (await server.replace(edited(live, [edit]))) ?? live;
  const manifest = edited(fromLive ? live : previous, edits);
  const theirs =
    mode === 'apply' ? server.dryApply(manifest) : await server.dryReplace(manifest, live);
  await server.remove(previous);
  const baselines = [server.inDefault(toJson(live))];
  return judge(theirs, server.inDefault(toJson(manifest)), { ...options, baselines, update: mode });
}
