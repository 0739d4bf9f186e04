import { isPolicy } from '../admission/policies/kinds.ts';
import { DEFAULT_VERSION } from '../base/versions.ts';
import type { JsonObject } from '../base/json.ts';
import type { Plugin } from '../rules/plugin.ts';
import { isKruise } from '../schema/kruise-group.ts';
import type { Identity } from '../schema/identity.ts';
import type { AnalyzeOptions } from './analysis.ts';

/** A plugin whose code loads only for a workspace that needs it. */
export interface Extension {
  /** The objects that the plugin is built from. It is built again when one of them changes. */
  reads(object: Identity): boolean;
  /** Its plugin finds objects through `request.surroundings`, so an edit repeats only the reviews that it bears on. */
  looksAround?: boolean;
  isNeeded(objects: readonly Identity[], options: AnalyzeOptions): boolean;
  load(inputs: readonly JsonObject[], options: AnalyzeOptions): Promise<Plugin>;
}

export const isNamespace = ({ apiVersion, kind }: Identity) =>
  kind === 'Namespace' && apiVersion === 'v1';

const podSecurity: Extension = {
  reads: isNamespace,
  isNeeded: (objects, options) => options.podSecurity !== undefined || objects.some(isNamespace),
  async load(namespaces, { podSecurity: level = 'privileged', version = DEFAULT_VERSION }) {
    const { createPodSecurity } = await import('../admission/pod-security/plugin.ts');
    return createPodSecurity(namespaces, level, version);
  },
};

const overridePolicies: Extension = {
  reads: () => false,
  looksAround: true,
  isNeeded: (objects) => objects.some(isPolicy),
  async load(_inputs, { policyScope = 'labelled' }) {
    const { createPolicies } = await import('../admission/policies/plugin.ts');
    return createPolicies(policyScope);
  },
};

const kruise: Extension = {
  reads: (object) => isNamespace(object) || (isKruise(object) && object.kind === 'SidecarSet'),
  looksAround: true,
  isNeeded: (objects) => objects.some(isKruise),
  async load(inputs, options) {
    const { createKruise } = await import('../admission/kruise/plugin.ts');
    return createKruise(inputs, options.kruise, options.kruiseGates);
  },
};

export const isDefinition = ({ apiVersion, kind }: Identity) =>
  kind === 'CustomResourceDefinition' && apiVersion === 'apiextensions.k8s.io/v1';

const customResources: Extension = {
  reads: isDefinition,
  isNeeded: (objects) => objects.some(isDefinition),
  async load(definitions, { version = DEFAULT_VERSION }) {
    const { createCustomResources } = await import('../custom/plugin.ts');
    return createCustomResources(definitions, version);
  },
};

/** Kinds whose fields changed with their version. */
const RESHAPED =
  /^(Ingress|HorizontalPodAutoscaler|CustomResourceDefinition|EndpointSlice|PriorityLevelConfiguration)$/;

const migrations: Extension = {
  reads: () => false,
  isNeeded: (objects) =>
    objects.some(
      ({ apiVersion, kind }) => /\d(alpha|beta)\d$/.test(apiVersion) || RESHAPED.test(kind),
    ),
  async load() {
    const { explainOldFields, explainRemoved } = await import('../migrate/migrate.ts');
    return { explainUnserved: explainRemoved, explainUnknown: explainOldFields };
  },
};

const oldAutoscalers: Extension = {
  reads: () => false,
  isNeeded: (objects) => objects.some(({ apiVersion }) => apiVersion === 'autoscaling/v1'),
  load: async () => (await import('../kinds/scaling/autoscaler-v1.ts')).autoscalerV1,
};

/** In the order in which they see an object. */
export const EXTENSIONS: readonly Extension[] = [
  podSecurity,
  overridePolicies,
  kruise,
  customResources,
  migrations,
  oldAutoscalers,
];

/** Whether an object can change the server's answer to another. */
export function affectsOthers(object: Identity): boolean {
  return EXTENSIONS.some((extension) =>
    extension.looksAround ? extension.isNeeded([object], {}) : extension.reads(object),
  );
}
