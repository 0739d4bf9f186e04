import { DEFAULT_VERSION } from '../base/versions.ts';
import { strategyFor } from '../kinds/registry.ts';
import { PLUGINS } from '../plugins.ts';
import type { Plugin } from '../rules/plugin.ts';
import type { ObjectsByKind } from '../rules/surroundings.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { type Identity, isDefinition, isNamespace } from '../schema/identity.ts';
import { servesGroupOf } from '../schema/kinds.ts';
import type { AnalyzeOptions } from './analysis.ts';
import { createServer } from './cluster.ts';

/** A plugin whose code loads once a workspace needs it, and then stays. So it must do nothing where it is not needed. */
interface LazyPlugin {
  isNeeded(objects: readonly Identity[], options: AnalyzeOptions): boolean;
  load(options: AnalyzeOptions): Promise<Plugin>;
}

const podSecurity: LazyPlugin = {
  isNeeded: (objects, options) => options.podSecurity !== undefined || objects.some(isNamespace),
  async load({ podSecurity: level = 'privileged', version = DEFAULT_VERSION }) {
    const { createPodSecurity } = await import('../admission/pod-security/plugin.ts');
    return createPodSecurity(level, version);
  },
};

const customResources: LazyPlugin = {
  isNeeded: (objects) => objects.some(isDefinition),
  async load({ version = DEFAULT_VERSION }) {
    const { createCustomResources } = await import('../custom/plugin.ts');
    return createCustomResources(version);
  },
};

/** Kinds whose fields changed with their version. */
const RESHAPED =
  /^(Ingress|HorizontalPodAutoscaler|CustomResourceDefinition|EndpointSlice|PriorityLevelConfiguration)$/;

const migrations: LazyPlugin = {
  isNeeded: (objects) =>
    objects.some(
      ({ apiVersion, kind }) => /\d(alpha|beta)\d$/.test(apiVersion) || RESHAPED.test(kind),
    ),
  async load() {
    const { explainOldFields, explainRemoved } = await import('../migrate/migrate.ts');
    return { explainUnserved: explainRemoved, explainUnknown: explainOldFields };
  },
};

const seldomKinds: LazyPlugin = {
  isNeeded: (objects) =>
    objects.some((id) => !strategyFor(id) && builtInSchema.kind(id.apiVersion, id.kind)),
  load: () => import('../kinds/seldom.ts'),
};

/** The plugins, among the parts of the server that load in the same way, in the order in which they see an object. */
const EXTENSIONS: readonly LazyPlugin[] = [
  podSecurity,
  ...PLUGINS.map((plugin): LazyPlugin => {
    const isServed = servesGroupOf(plugin);
    return { ...plugin, isNeeded: (objects) => objects.some(isServed) };
  }),
  customResources,
  migrations,
  seldomKinds,
];

/** Its `server` stays the same until it meets objects that need one more plugin. */
export async function createPluginHost(options: AnalyzeOptions) {
  const loaded = new Map<LazyPlugin, Plugin>();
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
        const loading = loaded.get(extension)?.loadFor?.(objects);
        if (loading) await loading;
      }
    },
  };
  return host;
}

export type PluginHost = Awaited<ReturnType<typeof createPluginHost>>;
