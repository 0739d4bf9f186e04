import type { JsonObject } from '../../base/json.ts';
export const BUILT_IN: readonly JsonObject[] = [];
