import type { Author } from '../../base/author.ts';
import { lastOfEach } from '../../base/collections.ts';
import type { Finding } from '../../base/finding.ts';
import { itemsAt, type JsonObject, own, stringAt, valueAt } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { listOf, quoted } from '../../base/wording.ts';
import { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest, Kind, Plugin } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import type { Index, Surroundings } from '../../rules/surroundings.ts';
import { decodeAs } from '../../schema/decode-as.ts';
import type { PodTemplateSpec } from '../../schema/generated/types.ts';
import type { KindId } from '../../schema/table.ts';
import { unservedVersion } from '../../schema/unserved-kind.ts';
import { authorOf } from '../authors.ts';
import { isKruise } from './extension.ts';
import { inject } from './inject/inject.ts';
import { asksForLaunchOrder, withBarriers } from './inject/launch-order.ts';
import { type AdmittedSet, indexInjectors, match } from './inject/match.ts';
import { breachesIn } from './inject/security.ts';
import { KINDS } from './kinds.ts';
import {
  DEFAULT_KRUISE_PROFILE,
  type Installation,
  KRUISE_GATES,
  KRUISE_PROFILES,
} from './profiles.ts';
import type { CompilePattern, KruiseCluster } from './rules/context.ts';
import { WEBHOOK_GATES } from './rules/pods.ts';
import { indexRivals } from './rules/sidecar-conflicts.ts';
import { kruiseSchema } from './schema.ts';
import type { SidecarSet, SidecarSetSpec } from './types.ts';

const LAUNCH_ORDER: Author = { type: 'kruise', label: 'Kruise launch order' };

const authorOfSet = (set: SidecarSet) => authorOf(set, ['spec'], 'sidecar');

function kindIn(cluster: KruiseCluster, { apiVersion, kind }: KindId): Kind | undefined {
  const schema = kruiseSchema(cluster.profile).kind(apiVersion, kind);
  return schema && own(KINDS, kind)?.(schema, cluster);
}

/** The set as the cluster would hold it; nothing if it would be refused on its own. */
function admittedSet(written: JsonObject, cluster: KruiseCluster): AdmittedSet[] {
  const kind = kindIn(cluster, {
    apiVersion: stringAt(written, ['apiVersion']) ?? '',
    kind: 'SidecarSet',
  });
  const decoded = kind?.decode?.(written);
  if (!decoded || decoded.faults.length > 0) return [];
  const set = decoded.object as SidecarSet;
  const at = new Cursor(set, kind?.shape, WEBHOOK_GATES);
  kind?.strategy?.defaults?.(set, WEBHOOK_GATES);
  kind?.strategy?.validate(set, at);
  return at.hasErrorsSince(0) ? [] : [{ ...set, written }];
}

const hasResourcesPolicy = (written: JsonObject) =>
  ['containers', 'initContainers'].some((key) =>
    itemsAt(written, ['spec', key]).some((sidecar) => valueAt(sidecar, ['resourcesPolicy'])),
  );

async function loadPatterns(): Promise<CompilePattern> {
  const { compilePattern } = await import('../../base/go/patterns.ts');
  return (pattern) => {
    const compiled = compilePattern(pattern);
    return compiled && ((name) => compiled.matcher(name).find());
  };
}

function explainVersion(
  { apiVersion, kind }: KindId,
  { profile }: Installation,
): Finding | undefined {
  const served = kruiseSchema(profile)
    .kinds()
    .flatMap((id) => (id.kind === kind ? [id.apiVersion] : []));
  if (!isKruise({ apiVersion }) || served.length === 0) return undefined;
  const message = `Kruise ${profile} does not serve ${kind} as ${quoted(apiVersion)}. Use ${listOf(served)}.`;
  return unservedVersion(message, served);
}

/** Kruise checks no more than the labels of these kinds' pods, so a mistake only shows when they are created. */
const UNCHECKED_PODS = new Set<unknown>(['StatefulSet', 'UnitedDeployment']);

const isPod = (object: KubernetesObject, { apiVersion, kind }: KindId): object is PodTemplateSpec =>
  apiVersion === 'v1' && kind === 'Pod' && 'spec' in object;

const holding: Index<null, true> = memoByObject((all) => {
  const found = all.some(isKruise) ? ([true] as const) : [];
  return () => found;
});

/** A target that has none of Kruise's objects may well go to a cluster without it. */
const isInstalled = (surroundings: Surroundings) =>
  Object.keys(KINDS).some((kind) => surroundings.find(kind, holding, null).length > 0);

/** Serves Kruise's kinds, and injects SidecarSets into pods. */
export function createKruise(
  profile = DEFAULT_KRUISE_PROFILE,
  gates: Readonly<Record<string, boolean>> = {},
): Plugin {
  if (!KRUISE_PROFILES.includes(profile)) {
    throw new RangeError(`Kruise ${profile} is not supported. Use ${listOf(KRUISE_PROFILES)}.`);
  }
  const cluster: KruiseCluster = {
    profile,
    gates: { ...KRUISE_GATES, ...gates },
    compilePattern: undefined,
  };
  const admitted = memoByObject((written: JsonObject) => admittedSet(written, cluster));
  // Of two sets with one name, the later replaces the earlier.
  const setsAmong = (all: readonly JsonObject[]) =>
    lastOfEach(all.flatMap(admitted), ({ metadata }) => metadata.name);
  const index = memoByObject((all: readonly JsonObject[]) => indexInjectors(setsAmong(all)));
  const rivals = memoByObject((all: readonly JsonObject[]) => indexRivals(setsAmong(all)));

  const isOrdering = (pod: PodTemplateSpec, surroundings: Surroundings) =>
    profile !== '0.7' && Boolean(asksForLaunchOrder(pod)) && isInstalled(surroundings);

  function withSidecars(
    pod: PodTemplateSpec,
    at: Cursor<unknown>,
    { credit, surroundings, owner }: AdmissionRequest,
  ) {
    const { sets, undecided } = match(pod.metadata, index, surroundings);
    for (const by of undecided.map(authorOfSet)) {
      const message = `${by.label} injects into this pod only if its namespace has certain labels. Add the Namespace to see whether it does.`;
      at.report(
        owner ? 'advice' : 'unchecked',
        'UnknownNamespace',
        ['metadata', 'labels'],
        message,
        {
          by,
          onKey: true,
        },
      );
    }
    if (sets.length === 0) return pod;
    const injection = inject(pod, sets, cluster);
    if ('refusedBy' in injection) {
      const by = authorOfSet(injection.refusedBy);
      const message = `${by.label} cannot be injected, because ${injection.because}`;
      at.report('error', 'InjectionFailed', ['spec', 'containers'], message, { by, onKey: true });
      return pod;
    }
    if (credit) {
      sets.forEach((set, place) => {
        const soFar = inject(pod, sets.slice(0, place + 1), cluster);
        if ('pod' in soFar) credit(authorOfSet(set), soFar.pod);
      });
    }
    return injection.pod;
  }

  return {
    async loadFor(objects) {
      if (objects.get('SidecarSet')?.some(hasResourcesPolicy))
        cluster.compilePattern ??= await loadPatterns();
    },
    kind(apiVersion, kind, surroundings) {
      if (!isKruise({ apiVersion })) return undefined;
      const rivalsOf = (spec: SidecarSetSpec) => surroundings.find(kind, rivals, spec);
      return kindIn({ ...cluster, rivalsOf }, { apiVersion, kind });
    },
    explainUnserved: (id) => explainVersion(id, cluster),

    followsPod(written, surroundings, owner) {
      if (isKruise(owner) && UNCHECKED_PODS.has(owner.kind)) return true;
      const pod = decodeAs('PodTemplateSpec', written);
      const { sets, undecided } = match(pod.metadata, index, surroundings);
      return sets.length + undecided.length > 0 || isOrdering(pod, surroundings);
    },

    mutate(request, at) {
      const { kind, object: pod, old, credit, surroundings } = request;
      if (old || !isPod(pod, kind)) return undefined;
      const injected = withSidecars(pod, at, request);
      const ordered = isOrdering(injected, surroundings) ? withBarriers(injected, at) : injected;
      if (ordered !== injected) credit?.(LAUNCH_ORDER, ordered);
      return ordered === pod ? undefined : ordered;
    },

    admit({ kind, object: pod, old, surroundings }, at) {
      if (old || !isPod(pod, kind) || at.findings.length === 0) return;
      for (const { written: about, spec } of match(pod.metadata, index, surroundings).sets) {
        for (const finding of breachesIn(spec, pod.spec, at.findings))
          surroundings.remark({ about, finding });
      }
    },
  };
}
