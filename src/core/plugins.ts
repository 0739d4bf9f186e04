import { kruise } from './admission/kruise/extension.ts';
import { overridePolicies } from './admission/policies/extension.ts';

/** What a cluster may have installed, in the order in which each sees an object. */
export const PLUGINS = [overridePolicies, kruise];
