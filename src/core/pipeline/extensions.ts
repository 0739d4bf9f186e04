import { ENGINE_POLICIES, needsAdmissionPolicies } from '../admission/cel-policies/extension.ts';
import { needsDefaultAdmission } from '../admission/defaults/extension.ts';
import { itemsOf, mapOf } from '../base/json.ts';
import { memoByObject, remembered } from '../base/memo.ts';
import { DEFAULT_VERSION } from '../base/versions.ts';
import { strategyFor } from '../kinds/registry.ts';
import { PLUGINS } from '../plugins.ts';
import type { Plugin } from '../rules/plugin.ts';
import type { ObjectsByKind } from '../rules/surroundings.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { type Identity, isDefinition, isNamespace } from '../schema/identity.ts';
import { domainOf, servesGroupOf } from '../schema/kinds.ts';
import { somePodSpec } from '../schema/pod-template.ts';
import type { Applier } from '../update/applier.ts';
import type { AnalyzeOptions } from './analysis.ts';
import { createServer, type Server } from './server/cluster.ts';

/** A plugin whose code loads once a workspace needs it, and then stays. So it must do nothing where it is not needed. */
interface LazyPlugin {
  isNeeded(objects: readonly Identity[], options: AnalyzeOptions, byKind: ObjectsByKind): boolean;
  load(options: AnalyzeOptions, server: Server): Promise<Plugin>;
}

/** It also loads beside any plugin that follows pods, which must see them as admitted. */
const defaultAdmission: LazyPlugin = {
  isNeeded: (_objects, _options, byKind) => needsDefaultAdmission(byKind),
  load: async (options) =>
    options.defaultAdmission === false
      ? {}
      : (await import('../admission/defaults/plugin.ts')).defaultAdmission,
};

const resourceQuota: LazyPlugin = {
  isNeeded: (_objects, options, byKind) =>
    options.defaultAdmission !== false && byKind.has('ResourceQuota'),
  load: async () => (await import('../quota/plugin.ts')).resourceQuota,
};

const podSecurity: LazyPlugin = {
  isNeeded: (objects, options) => options.podSecurity !== undefined || objects.some(isNamespace),
  async load({ podSecurity: level = 'privileged', version = DEFAULT_VERSION }) {
    const { createPodSecurity } = await import('../admission/pod-security/plugin.ts');
    return createPodSecurity(level, version);
  },
};

const admissionPolicies: LazyPlugin = {
  isNeeded: (_objects, _options, byKind) => needsAdmissionPolicies(byKind),
  load: async (_options, { schema, gates }) =>
    (await import('../admission/cel-policies/plugin.ts')).createAdmissionPolicies(schema, gates),
};

const policyEngines: LazyPlugin = {
  isNeeded: (_objects, _options, byKind) => byKind.has(ENGINE_POLICIES),
  load: async () => (await import('../admission/policy-engines.ts')).policyEngines,
};

const customResources: LazyPlugin = {
  isNeeded: (objects) => objects.some(isDefinition),
  async load({ version = DEFAULT_VERSION }) {
    const { createCustomResources } = await import('../custom/plugin.ts');
    return createCustomResources(version);
  },
};

const ownCluster: LazyPlugin = {
  isNeeded: (_objects, { snapshot }) => snapshot !== undefined,
  load: async (options) =>
    (await import('../snapshot/admission/plugin.ts')).clusterAdmission(options),
};

const catalogue: LazyPlugin = {
  isNeeded: (objects) =>
    objects.some((id) => domainOf(id) && !builtInSchema.kind(id.apiVersion, id.kind)),
  async load() {
    const [{ createCatalogue }, { advise }] = await Promise.all([
      import('../catalogue/plugin.ts'),
      import('../advice/custom-resources.ts'),
    ]);
    return { ...createCatalogue(), advise };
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

const otherKinds: LazyPlugin = {
  isNeeded: (objects) =>
    objects.some((id) => !strategyFor(id) && builtInSchema.kind(id.apiVersion, id.kind)),
  load: () => import('../kinds/on-demand.ts'),
};

const kindsWithExpressions: LazyPlugin = {
  isNeeded: (objects) =>
    objects.some(({ apiVersion }) =>
      /^(admissionregistration|resource)\.k8s\.io\//.test(apiVersion),
    ),
  load: () => import('../kinds/with-expressions.ts'),
};

const hasSettings = somePodSpec(({ containers, initContainers }) =>
  [...itemsOf(containers), ...itemsOf(initContainers)]
    .map(mapOf)
    .some(({ env, envFrom, args, command }) => env ?? envFrom ?? args ?? command),
);

const traffic: LazyPlugin = {
  isNeeded: (_objects, _options, byKind) =>
    byKind.has('NetworkPolicy') ||
    (byKind.has('Service') && [...byKind.values()].some(hasSettings)),
  load: () => import('../advice/traffic/plugin.ts'),
};

/** The plugins, among the parts of the server that load in the same way, in the order in which they see an object. */
const EXTENSIONS: readonly LazyPlugin[] = [
  defaultAdmission,
  podSecurity,
  admissionPolicies,
  ...PLUGINS.map((plugin): LazyPlugin => {
    const isServed = servesGroupOf(plugin);
    return { ...plugin, isNeeded: (objects) => objects.some(isServed) };
  }),
  policyEngines,
  customResources,
  catalogue,
  migrations,
  otherKinds,
  kindsWithExpressions,
  ownCluster,
  resourceQuota,
  traffic,
];

/** The same server, as each applier meets it. */
const variantsOf = memoByObject((_server: Server) => new Map<Applier, Server>());

/** Its `server` stays the same until it meets objects that need one more plugin. */
export async function createPluginHost(options: AnalyzeOptions) {
  const loaded = new Map<LazyPlugin, Plugin>();
  async function load(extension: LazyPlugin) {
    if (loaded.has(extension)) return;
    const plugin = await extension.load(options, host.server);
    const mayChange = 'fillIn' in plugin || 'mutate' in plugin;
    const { blameAuthors } = mayChange ? await import('./server/blame-authors.ts') : host.server;
    const { withPod } =
      'followsPod' in plugin ? await import('./server/workload-pod.ts') : host.server;
    loaded.set(extension, plugin);
    host.server = {
      ...host.server,
      blameAuthors,
      withPod,
      plugins: EXTENSIONS.flatMap((one) => loaded.get(one) ?? []),
    };
    if ('followsPod' in plugin) await load(defaultAdmission);
  }
  const host = {
    options,
    server: await createServer(options),
    /** The server for a target's objects. */
    serverFor(applier: Applier): Server {
      const { server } = host;
      return applier === server.applier
        ? server
        : remembered(variantsOf(server), applier, () => ({ ...server, applier }));
    },
    async loadServerSide() {
      if (host.server.serverSideApply) return;
      const { serverSideApply } = await import('../update/server-side/apply.ts');
      host.server = { ...host.server, serverSideApply };
    },
    /** The server with all that a pod meets, even where that changes no verdict. */
    async forPods(applier: Applier): Promise<Server> {
      await load(defaultAdmission);
      return host.serverFor(applier);
    },
    async meet(identities: readonly Identity[], objects: ObjectsByKind) {
      for (const extension of EXTENSIONS) {
        if (!loaded.has(extension) && extension.isNeeded(identities, options, objects))
          await load(extension);
        const loading = loaded.get(extension)?.loadFor?.(objects);
        if (loading) await loading;
      }
    },
  };
  return host;
}

export type PluginHost = Awaited<ReturnType<typeof createPluginHost>>;
