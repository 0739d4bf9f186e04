import type { ReferenceMemory } from '../advice/broken.ts';
import type { Backlog } from '../base/backlog.ts';
import { sameItems } from '../base/collections.ts';
import type { Diagnostic } from '../base/finding.ts';
import { deepEqual, type JsonObject } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { classify } from '../files/classify.ts';
import { ReferenceIndex } from '../references/reference-index.ts';
import { type Build, declarationOf, type ObjectId, PLAIN } from '../render/object.ts';
import type { ObjectsByKind } from '../rules/surroundings.ts';
import { isDefinition, identityOf } from '../schema/identity.ts';
import { buildAll, type Haste } from '../targets/build-all.ts';
import { Project, type ProjectOptions } from '../targets/project.ts';
import { applierOf, crdInstallers } from '../update/applier.ts';
import type { TryOut } from '../update/try-out.ts';
import { advise } from './advice.ts';
import type { Analysis, AnalyzedDocument, AnalyzeOptions, SourceFile } from './analysis.ts';
import { answerFor, type Answers } from './answer.ts';
import { createBaselineCache } from './baselines.ts';
import {
  type Inspection,
  type ReviewedBuild,
  toDocument,
  toInspection,
} from './findings/diagnostics.ts';
import { createPluginHost, type PluginHost } from './extensions.ts';
import { inOrder } from './in-order.ts';
import type { TracedObject } from './origins.ts';
import type { Server } from './server/cluster.ts';
import { review } from './server/review.ts';
import { byKind, inquire } from './surroundings.ts';

export interface Analyzer {
  /** Only what changed since the last call is read, rendered and checked again. */
  analyze(files: readonly SourceFile[], options?: AnalyzeOptions): Promise<Analysis>;
}

const isUnknown = ({ reason }: Diagnostic) => reason === 'UnknownField' || reason === 'UnknownKind';

async function noteOtherVersions({ documents, diagnostics }: Analysis, version: string) {
  const unknown = diagnostics.filter(isUnknown);
  if (unknown.length === 0) return;
  const { noteOtherVersion } = await import('./findings/version-notes.ts');
  for (const diagnostic of unknown) {
    const object = documents[diagnostic.document];
    if (object) Object.assign(diagnostic, noteOtherVersion(diagnostic, object, version));
  }
}

const definitionsIn = memoByObject(({ objects }: Build) =>
  objects.filter(({ identity }) => isDefinition(identity)),
);

const oneOfEachVersion = memoByObject((all: readonly JsonObject[]) =>
  Array.from(new Map(all.map((one) => [one.apiVersion, one])).values(), identityOf),
);

function answersIn(
  objects: Build['objects'],
  view: Parameters<typeof answerFor>[1] & { serversByFile: ReadonlyMap<string, Server> },
) {
  const alone = objects.map((object) => {
    const server = object.written && view.serversByFile.get(object.home.file);
    return { object, answer: answerFor(object, server ? { ...view, server } : view) };
  });
  return inOrder(alone, view);
}

/** One key in a policy can call for a new review of every object. So many are done at once. */
const MOST_REVIEWS_AT_ONCE = 10;

function postponingTo(postponed: Backlog['reviews']) {
  let asked = 0;
  return (job: () => void) => ++asked > MOST_REVIEWS_AT_ONCE && postponed.push(job) > 0;
}

/** A target's objects, and what is known of them. */
interface TargetState {
  build: Build;
  own: ObjectsByKind;
  answers: Answers;
  /** Its last review, and all else that went into it. */
  last?: ReviewedBuild & { inputs: unknown[] };
}

interface InspectorOptions extends ProjectOptions {
  /** The caller shows no hints. Finding the place of one in a chart takes a traced render. */
  withoutHints?: boolean;
  /** Chooses what to review of all that was rendered. The definitions in the rest still serve. */
  narrow?: (builds: Build[]) => Build[];
  /** Called before a target is reviewed, to show progress. */
  onReview?: (done: number, all: number) => void;
}

/** An analyzer that also answers the questions of the page's panels. */
export function createInspector({
  withoutHints,
  narrow,
  onReview,
  ...projectOptions
}: InspectorOptions = {}) {
  const project = new Project(projectOptions);
  const baselinesIn = createBaselineCache(projectOptions.client);
  const latest: Answers = new WeakMap();
  let kept:
    | { host: PluginHost; shared?: ObjectsByKind; states?: Map<string, TargetState> }
    | undefined;

  async function load(files: readonly SourceFile[], given: AnalyzeOptions = {}, haste?: Haste) {
    const all = given.snapshot ? (await import('../snapshot/assumed.ts')).assumed(given) : given;
    const { baselines, targets: _targets, silence: _silence, exclude, ...options } = all;
    let wanted = { files: project.adopt(files), targets: all.targets };
    if (exclude?.patterns.length) {
      const { withoutExcluded } = await import('../targets/exclude.ts');
      wanted = withoutExcluded(wanted.files, wanted.targets, exclude);
    }
    const builds = await buildAll(
      project,
      wanted.files,
      { ...all, targets: wanted.targets },
      haste,
    );
    const before =
      kept && deepEqual(kept.host.options, options)
        ? kept
        : { host: await createPluginHost(options) };
    const { host } = before;
    const states = new Map<string, TargetState>();
    for (const build of narrow?.(builds) ?? builds) {
      let state = before.states?.get(build.target.id);
      if (state?.build !== build) {
        state = {
          build,
          own: byKind(build.objects, state?.own),
          answers: state?.answers ?? new WeakMap(),
        };
        const identities = [...state.own.values()].flatMap(oneOfEachVersion);
        await host.meet(identities, state.own);
        if (host.server.live) await host.meet(...host.server.live.bearingOn(identities));
      }
      states.set(build.target.id, state);
    }
    const installers = crdInstallers(classify(wanted.files), builds);
    if (
      options.update === 'server-side' ||
      installers.length > 0 ||
      builds.some(({ target }) => applierOf(target) !== 'kubectl')
    )
      await host.loadServerSide();
    const serversByFile = new Map(installers.map(([file, by]) => [file, host.serverFor(by)]));
    const shared = byKind(builds.flatMap(definitionsIn), before.shared);
    kept = { host, shared, states };
    return { states, host, shared, latest, serversByFile, baselineOf: baselinesIn(baselines) };
  }

  async function inspect(
    files: readonly SourceFile[],
    options?: AnalyzeOptions,
    memory?: ReferenceMemory,
    haste?: Haste,
  ) {
    const { states, host, shared, serversByFile, baselineOf } = await load(files, options, haste);
    const { server } = host;
    const postponed = haste?.backlog.reviews;
    const postpone = postponed && postponingTo(postponed);
    const silence = options?.silence ?? [];
    const inputs = [server, baselineOf, memory, ...shared.values(), ...silence];
    const reviewed = Array.from(states.values(), (state, done) => {
      onReview?.(done, states.size);
      if (state.last && sameItems(state.last.inputs, inputs)) return state.last;
      const { build, own, answers } = state;
      const view = {
        server: host.serverFor(applierOf(build.target)),
        serversByFile,
        shared,
        own,
        answers,
        baselineOf,
        latest,
        postpone,
      };
      const postponedBefore = postponed?.length;
      const answered = answersIn(build.objects, view);
      const findings = build.findings.filter(
        ({ source, reason }) => source !== 'advice' || !silence.includes(reason),
      );
      const index = new ReferenceIndex(answered.map(({ answer }) => answer.member));
      const revise = memory?.review(build.target.id, index);
      const objects = advise(answered, index, view, { silence, withoutHints }, revise);
      const result = { build, inputs, findings, objects, index };
      state.last = postponed?.length === postponedBefore ? result : undefined;
      return result;
    });
    const inspection: Inspection = toInspection(reviewed);
    await noteOtherVersions(inspection, server.version);
    return inspection;
  }

  async function viewOf(files: readonly SourceFile[], options?: AnalyzeOptions, target = PLAIN.id) {
    const { states, host, ...common } = await load(files, options);
    const state = states.get(target) ?? [...states.values()][0];
    if (!state) throw new Error('There is no such target.');
    return { ...common, ...state, server: host.serverFor(applierOf(state.build.target)) };
  }

  return {
    project,
    inspect,

    async analyze(files: readonly SourceFile[], options?: AnalyzeOptions): Promise<Analysis> {
      const { documents, diagnostics, targets, repeats } = await inspect(files, options);
      const once = repeats.size > 0 ? diagnostics.filter((one) => !repeats.has(one)) : diagnostics;
      return { documents, diagnostics: once, targets };
    },

    /** One object as `analyze` gives it, without reviewing the others unless their order matters. */
    async objectIn(files: readonly SourceFile[], options: AnalyzeOptions, id: ObjectId) {
      const { target } = declarationOf(id);
      const view = await viewOf(files, options, target);
      const { build, server } = view;
      const needsAll = server.plugins.some((plugin) => 'admitInOrder' in plugin);
      const objects = build.objects.filter((one) => needsAll || one.id === id);
      const found = answersIn(objects, view).find(({ object }) => object.id === id);
      return found && toDocument(found, target);
    },

    /** For asking what a target's cluster would say to other objects. */
    async tryOutIn(...where: Parameters<typeof viewOf>): Promise<TryOut> {
      const view = await viewOf(...where);
      const { serverSideApply } = await import('../update/server-side/apply.ts');
      return (written, baseline, update = view.server.update, { step, podStep } = {}) => {
        const { cluster, remarks } = inquire(view);
        const answer = review({ written, baseline, step }, { ...cluster, update, serverSideApply });
        return { ...((podStep && cluster.withPod?.(answer, cluster, podStep)) ?? answer), remarks };
      };
    },

    /** Where each stored value of an object comes from, and those of its pod. */
    async originsIn(
      files: readonly SourceFile[],
      options: AnalyzeOptions | undefined,
      { target, written, baseline }: AnalyzedDocument,
    ): Promise<TracedObject | undefined> {
      const view = await viewOf(files, options, target);
      const server = (await kept?.host.forPods(view.server.applier)) ?? view.server;
      const { cluster } = inquire({ ...view, server });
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
