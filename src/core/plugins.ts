import { kruise, type KruiseOptions } from './admission/kruise/extension.ts';
import { overridePolicies, type PolicyOptions } from './admission/override-policies/extension.ts';
import type { Extension } from './rules/plugin.ts';

export type PluginOptions = PolicyOptions & KruiseOptions;

/** What a cluster may have installed, in the order in which each sees an object. */
export const PLUGINS: readonly Extension<PluginOptions>[] = [overridePolicies, kruise];

export const PLUGIN_OPTIONS = /* @__PURE__ */ PLUGINS.flatMap(({ choice, gates }) =>
  [choice ?? [], gates ?? []].flat(),
);
