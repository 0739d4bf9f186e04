import { isPolicy } from '../admission/policies/kinds.ts';
import { DEFAULT_VERSION } from '../base/versions.ts';
import type { Plugin } from '../rules/plugin.ts';
import type { ObjectsByKind } from '../rules/surroundings.ts';
import { isKruise } from '../admission/kruise/extension.ts';
import type { Identity } from '../schema/identity.ts';
import type { AnalyzeOptions } from './analysis.ts';
import { createServer } from './cluster.ts';

/** A plugin whose code loads once a workspace needs it, and then stays. So it must do nothing where it is not needed. */
interface Extension {
  isNeeded(objects: readonly Identity[], options: AnalyzeOptions): boolean;
  load(options: AnalyzeOptions): Promise<Plugin>;
}

export const isNamespace = ({ apiVersion, kind }: Identity) =>
  kind === 'Namespace' && apiVersion === 'v1';

const podSecurity: Extension = {
  isNeeded: (objects, options) => options.podSecurity !== undefined || objects.some(isNamespace),
  async load({ podSecurity: level = 'privileged', version = DEFAULT_VERSION }) {
    const { createPodSecurity } = await import('../admission/pod-security/plugin.ts');
    return createPodSecurity(level, version);
  },
};

const overridePolicies: Extension = {
  isNeeded: (objects) => objects.some(isPolicy),
  async load({ policyScope = 'labelled' }) {
    const { createPolicies } = await import('../admission/policies/plugin.ts');
    return createPolicies(policyScope);
  },
};

const kruise: Extension = {
  isNeeded: (objects) => objects.some(isKruise),
  async load(options) {
    const { createKruise } = await import('../admission/kruise/plugin.ts');
    return createKruise(options.kruise, options.kruiseGates);
  },
};

export const isDefinition = ({ apiVersion, kind }: Identity) =>
  kind === 'CustomResourceDefinition' && apiVersion === 'apiextensions.k8s.io/v1';

const customResources: Extension = {
  isNeeded: (objects) => objects.some(isDefinition),
  async load({ version = DEFAULT_VERSION }) {
    const { createCustomResources } = await import('../custom/plugin.ts');
    return createCustomResources(version);
  },
};

/** Kinds whose fields changed with their version. */
const RESHAPED =
  /^(Ingress|HorizontalPodAutoscaler|CustomResourceDefinition|EndpointSlice|PriorityLevelConfiguration)$/;

const migrations: Extension = {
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
  isNeeded: (objects) => objects.some(({ apiVersion }) => apiVersion === 'autoscaling/v1'),
  load: async () => (await import('../kinds/scaling/autoscaler-v1.ts')).autoscalerV1,
};

/** In the order in which they see an object. */
const EXTENSIONS: readonly Extension[] = [
  podSecurity,
  overridePolicies,
  kruise,
  customResources,
  migrations,
  oldAutoscalers,
];

/** Whether an object can change the server's answer to another. */
export const affectsOthers = (object: Identity) =>
  isNamespace(object) || isDefinition(object) || isPolicy(object) || object.kind === 'SidecarSet';

/** Its `server` stays the same until it meets objects that need one more plugin. */
export async function createPluginHost(options: AnalyzeOptions) {
  const loaded = new Map<Extension, Plugin>();
  const host = {
    options,
    server: await createServer(options),
    async meet(identities: readonly Identity[], objects: ObjectsByKind) {
      for (const extension of EXTENSIONS) {
        if (!loaded.has(extension) && extension.isNeeded(identities, options)) {
          loaded.set(extension, await extension.load(options));
          const plugins = EXTENSIONS.flatMap((one) => loaded.get(one) ?? []);
          host.server = { ...host.server, plugins };
        }
        await loaded.get(extension)?.loadFor?.(objects);
      }
    },
  };
  return host;
}

export type PluginHost = Awaited<ReturnType<typeof createPluginHost>>;
