import type { JsonObject } from '../base/json.ts';
import type { Plugin } from '../rules/plugin.ts';
import type { Identity } from './identity.ts';
import type { AnalyzeOptions } from './analysis.ts';

/** A plugin whose code loads only for a workspace that needs it. */
export interface Extension {
  /** The objects that the plugin is built from. It is built again when one of them changes. */
  reads(object: Identity): boolean;
  isNeeded(objects: readonly Identity[], options: AnalyzeOptions): boolean;
  load(inputs: readonly JsonObject[], options: AnalyzeOptions): Promise<Plugin>;
}

/** In the order in which they see an object. */
export const EXTENSIONS: readonly Extension[] = [];
