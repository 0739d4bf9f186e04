import type { Author } from '../../base/author.ts';
import type { Finding } from '../../base/finding.ts';
import { itemsAt, type JsonObject, own, stringAt, valueAt } from '../../base/json.ts';
import { listOf, quoted } from '../../base/wording.ts';
import { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest, Kind, Plugin } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { decodeAs } from '../../schema/decode-as.ts';
import type { PodTemplateSpec } from '../../schema/generated/types.ts';
import { isKruise } from '../../schema/kruise-group.ts';
import { podTemplatePath } from '../../schema/pod-template.ts';
import { readTemplate } from '../../schema/read-template.ts';
import type { KindId } from '../../schema/table.ts';
import { unservedVersion } from '../../schema/unserved-kind.ts';
import { sidecarsOf } from './defaults.ts';
import { inject } from './inject/inject.ts';
import { asksForLaunchOrder, withBarriers } from './inject/launch-order.ts';
import { createMatcher } from './inject/match.ts';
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
import { kruiseSchema } from './schema.ts';
import type { SidecarSet } from './types.ts';

const LAUNCH_ORDER: Author = { type: 'kruise', label: 'Kruise launch order' };

function authorOf({ metadata: { name = '', namespace = '' } }: SidecarSet): Author {
  return {
    type: 'sidecar',
    label: `SidecarSet ${name}`,
    place: { kind: 'SidecarSet', name, namespace, path: ['spec'] },
  };
}

function kindIn(cluster: KruiseCluster, { apiVersion, kind }: KindId): Kind | undefined {
  const schema = kruiseSchema(cluster.profile).kind(apiVersion, kind);
  return schema && own(KINDS, kind)?.(schema, cluster);
}

/** The set as the cluster would hold it; nothing if it would be refused on its own. */
function admittedSet(written: JsonObject, cluster: KruiseCluster): SidecarSet[] {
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
  return at.hasErrorsSince(0) ? [] : [set];
}

const hasResourcesPolicy = (written: JsonObject) =>
  ['containers', 'initContainers'].some((key) =>
    itemsAt(written, ['spec', key]).some((sidecar) => valueAt(sidecar, ['resourcesPolicy'])),
  );

async function loadPatterns(): Promise<CompilePattern> {
  const { compilePattern } = await import('../../custom/patterns.ts');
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

/** Serves Kruise's kinds, and injects the SidecarSets among `inputs` into pods. The rest of `inputs` are Namespaces. */
export async function createKruise(
  inputs: readonly JsonObject[],
  profile = DEFAULT_KRUISE_PROFILE,
  gates: Readonly<Record<string, boolean>> = {},
): Promise<Plugin> {
  if (!KRUISE_PROFILES.includes(profile)) {
    throw new RangeError(`Kruise ${profile} is not supported. Use ${listOf(KRUISE_PROFILES)}.`);
  }
  const installation = { profile, gates: { ...KRUISE_GATES, ...gates } };
  const written = inputs.filter(({ kind }) => kind === 'SidecarSet');
  const compilePattern = written.some(hasResourcesPolicy) ? await loadPatterns() : undefined;
  const alone: KruiseCluster = { ...installation, compilePattern, sidecarSets: [] };
  const admitted = written.flatMap((set) => admittedSet(set, alone));
  // Of two sets with one name, the later replaces the earlier.
  const sidecarSets = [...new Map(admitted.map((set) => [set.metadata.name, set])).values()];
  const cluster = { ...alone, sidecarSets };
  const namespaces = inputs
    .filter(({ kind }) => kind === 'Namespace')
    .map(({ metadata }) => decodeAs('ObjectMeta', metadata));
  const labelsOf = new Map(namespaces.map(({ name = '', labels = {} }) => [name, labels]));
  const match = createMatcher(
    sidecarSets.filter(({ spec }) => sidecarsOf(spec).length > 0),
    labelsOf,
  );
  const kinds = new Map<string, Kind | undefined>();

  function withSidecars(
    pod: PodTemplateSpec,
    at: Cursor<unknown>,
    credit: AdmissionRequest['credit'],
  ) {
    const { sets, undecided } = match(pod.metadata);
    for (const by of undecided.map(authorOf)) {
      const message = `${by.label} injects into this pod only if its namespace has certain labels. Add the Namespace to see whether it does.`;
      at.report('unchecked', 'UnknownNamespace', ['metadata', 'labels'], message, {
        by,
        onKey: true,
      });
    }
    if (sets.length === 0) return pod;
    const injection = inject(pod, sets, cluster);
    if ('refusedBy' in injection) {
      const by = authorOf(injection.refusedBy);
      const message = `${by.label} cannot be injected, because ${injection.because}`;
      at.report('error', 'InjectionFailed', ['spec', 'containers'], message, { by, onKey: true });
      return pod;
    }
    if (credit) {
      sets.forEach((set, index) => {
        const soFar = inject(pod, sets.slice(0, index + 1), cluster);
        if ('pod' in soFar) credit(authorOf(set), soFar.pod);
      });
    }
    return injection.pod;
  }

  return {
    kind(apiVersion, kind) {
      if (!isKruise({ apiVersion })) return undefined;
      const key = `${apiVersion} ${kind}`;
      if (!kinds.has(key)) kinds.set(key, kindIn(cluster, { apiVersion, kind }));
      return kinds.get(key);
    },
    explainUnserved: (id) => explainVersion(id, installation),

    inputsFor(stored) {
      if (written.length === 0 || !(isKruise(stored) || podTemplatePath(stored))) return [];
      return [written, labelsOf.get(stringAt(stored, ['metadata', 'namespace']) ?? 'default')];
    },

    followsPodsOf(workload) {
      if (isKruise(workload) && UNCHECKED_PODS.has(workload.kind)) return true;
      const pod = readTemplate(workload);
      if (!pod) return false;
      const { sets, undecided } = match({
        labels: pod.metadata.labels,
        namespace: stringAt(workload, ['metadata', 'namespace']),
      });
      return sets.length + undecided.length > 0 || Boolean(asksForLaunchOrder(pod));
    },

    mutate({ kind, object: pod, old, credit }, at) {
      if (old || !isPod(pod, kind)) return undefined;
      const injected = withSidecars(pod, at, credit);
      const ordered = profile === '0.7' ? injected : withBarriers(injected, at);
      if (ordered !== injected) credit?.(LAUNCH_ORDER, ordered);
      return ordered === pod ? undefined : ordered;
    },

    admit({ kind, object: pod, old, surroundings }, at) {
      if (old || !isPod(pod, kind) || at.findings.length === 0) return;
      for (const { metadata, spec } of match(pod.metadata).sets) {
        const isNamed = (set: JsonObject) => stringAt(set, ['metadata', 'name']) === metadata.name;
        for (const finding of breachesIn(spec, pod.spec, at.findings)) {
          const about = surroundings?.find('SidecarSet', (sets) => sets.filter(isNamed)).at(-1);
          if (about) surroundings?.remark({ about, finding });
        }
      }
    },
  };
}
