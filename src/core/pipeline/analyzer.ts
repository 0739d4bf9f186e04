import { sameItems } from '../base/collections.ts';
import type { Diagnostic } from '../base/finding.ts';
import { deepEqual } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { supportedVersion } from '../base/versions.ts';
import {
  type Build,
  declarationOf,
  type ObjectId,
  PLAIN,
  type TargetObject,
} from '../render/object.ts';
import { buildAll } from '../targets/build-all.ts';
import { Project, type ProjectOptions } from '../targets/project.ts';
import type { TryOut } from '../update/try-out.ts';
import { advise } from './advice.ts';
import type { Analysis, AnalyzedDocument, AnalyzeOptions, SourceFile } from './analysis.ts';
import { createAnswerCache } from './answer.ts';
import { type BaselineFinder, createBaselineCache } from './baselines.ts';
import { createClusterCache } from './cluster-cache.ts';
import { type Inspection, type ReviewedBuild, toDocument, toInspection } from './diagnostics.ts';
import { isDefinition } from './extensions.ts';
import type { TracedObject } from './origins.ts';
import { review } from './review.ts';
import { withPod } from './workload-pod.ts';

export interface Analyzer {
  /** Only what changed since the last call is read, rendered and checked again. */
  analyze(files: readonly SourceFile[], options?: AnalyzeOptions): Promise<Analysis>;
}

const isUnknown = ({ reason }: Diagnostic) => reason === 'UnknownField' || reason === 'UnknownKind';

async function noteOtherVersions({ documents, diagnostics }: Analysis, version: string) {
  const unknown = diagnostics.filter(isUnknown);
  if (unknown.length === 0) return;
  const { noteOtherVersion } = await import('./version-notes.ts');
  for (const diagnostic of unknown) {
    const object = documents[diagnostic.document];
    if (object) Object.assign(diagnostic, noteOtherVersion(diagnostic, object, version));
  }
}

const definitionsIn = memoByObject(({ objects }: Build) =>
  objects.filter(({ identity }) => isDefinition(identity)),
);

/** What the reviews of all targets have in common. */
interface Common {
  options: AnalyzeOptions;
  baselineOf: BaselineFinder;
  definitions: readonly TargetObject[];
}

const valuesOf = (objects: readonly TargetObject[]) => objects.map(({ value }) => value);

const areAlike = (a: Common, b: Common) =>
  a.baselineOf === b.baselineOf &&
  deepEqual(a.options, b.options) &&
  sameItems(valuesOf(a.definitions), valuesOf(b.definitions));

/** A target's own view of the cluster, and its last review. */
interface TargetState {
  clusterFor: ReturnType<typeof createClusterCache>;
  last?: ReviewedBuild & { common: Common };
}

/** An analyzer that also answers the questions of the page's panels. */
export function createInspector(projectOptions: ProjectOptions = {}) {
  const project = new Project(projectOptions);
  const baselinesIn = createBaselineCache(projectOptions.client);
  const answerFor = createAnswerCache();
  let states = new Map<string, TargetState>();
  let common: Common | undefined;

  async function load(files: readonly SourceFile[], all: AnalyzeOptions = {}) {
    const { baselines, targets: _targets, ...options } = all;
    const builds = await buildAll(project, project.adopt(files), all);
    const definitions = builds.flatMap(definitionsIn);
    const next = { options, baselineOf: baselinesIn(baselines), definitions };
    if (!common || !areAlike(common, next)) common = next;
    const stateOf = (id: string) => states.get(id) ?? { clusterFor: createClusterCache() };
    const targets = builds.map((build) => ({ build, state: stateOf(build.target.id) }));
    states = new Map(targets.map(({ build, state }) => [build.target.id, state]));
    return { targets, common };
  }

  /** Definitions serve all targets, and a target's own come last, so they win. */
  function clusterOf(build: Build, { clusterFor }: TargetState, shared: Common) {
    const { silence: _silence, ...options } = shared.options;
    const own = new Set(valuesOf(definitionsIn(build)));
    const others = shared.definitions.filter(({ value }) => !own.has(value));
    return clusterFor(others.length > 0 ? others.concat(build.objects) : build.objects, options);
  }

  async function reviewBuild(build: Build, state: TargetState, shared: Common) {
    if (state.last?.build === build && state.last.common === shared) return state.last;
    const cluster = await clusterOf(build, state, shared);
    const { silence } = shared.options;
    const answered = build.objects.map((object) => ({
      object,
      answer: answerFor(object, cluster, shared.baselineOf(object.identity)),
    }));
    const findings = build.findings.filter(
      ({ source, reason }) => source !== 'advice' || !silence?.includes(reason),
    );
    return (state.last = { build, common: shared, findings, objects: advise(answered, silence) });
  }

  async function inspect(files: readonly SourceFile[], options?: AnalyzeOptions) {
    const { targets, common: shared } = await load(files, options);
    const reviewed: ReviewedBuild[] = [];
    for (const { build, state } of targets) reviewed.push(await reviewBuild(build, state, shared));
    const inspection: Inspection = toInspection(reviewed);
    await noteOtherVersions(inspection, supportedVersion(options?.version));
    return inspection;
  }

  async function viewOf(files: readonly SourceFile[], options?: AnalyzeOptions, target = PLAIN.id) {
    const { targets, common: shared } = await load(files, options);
    const found = targets.find(({ build }) => build.target.id === target) ?? targets[0];
    if (!found) throw new Error('There is no such target.');
    return { ...shared, ...found, cluster: await clusterOf(found.build, found.state, shared) };
  }

  return {
    project,
    inspect,

    async analyze(files: readonly SourceFile[], options?: AnalyzeOptions): Promise<Analysis> {
      const { documents, diagnostics, targets, repeats } = await inspect(files, options);
      const once = repeats.size > 0 ? diagnostics.filter((one) => !repeats.has(one)) : diagnostics;
      return { documents, diagnostics: once, targets };
    },

    /** One object as `analyze` gives it, without reviewing the others. */
    async objectIn(files: readonly SourceFile[], options: AnalyzeOptions, id: ObjectId) {
      const { target } = declarationOf(id);
      const { build, cluster, baselineOf } = await viewOf(files, options, target);
      const object = build.objects.find((one) => one.id === id);
      const answer = object && answerFor(object, cluster, baselineOf(object.identity));
      return answer && toDocument({ object, answer }, target);
    },

    /** For asking what a target's cluster would say to other objects. */
    async tryOutIn(...view: Parameters<typeof viewOf>): Promise<TryOut> {
      const { cluster } = await viewOf(...view);
      return (written, baseline, update = cluster.update, { step, podStep } = {}) => {
        const answer = review({ written, baseline, step }, { ...cluster, update });
        return podStep ? withPod(answer, cluster, podStep) : answer;
      };
    },

    /** Where each stored value of an object comes from, and those of its pod. */
    async originsIn(
      files: readonly SourceFile[],
      options: AnalyzeOptions | undefined,
      { target, written, baseline }: AnalyzedDocument,
    ): Promise<TracedObject | undefined> {
      const { cluster } = await viewOf(files, options, target);
      const { traceOrigins } = await import('./origins.ts');
      return written && traceOrigins({ written, baseline }, cluster);
    },
  };
}

export const createAnalyzer: (options?: ProjectOptions) => Analyzer = createInspector;

/** What a real API server would say to each object in a YAML or JSON text. */
export function analyze(text: string, options?: AnalyzeOptions): Promise<Analysis> {
  return createAnalyzer().analyze([{ name: '', text }], options);
}
