import type { Plugin } from '../../rules/plugin.ts';
import { checkNamed, checkNamespace } from './missing.ts';
import { hooksCovering, noteWebhooks } from './webhooks.ts';

/** What only the user's cluster can tell: what is missing, and what its webhooks would see. */
export const clusterAdmission = ({ defaultAdmission = true }): Plugin => ({
  followsPod: (_pod, surroundings) => hooksCovering('pods', surroundings).length > 0,
  admit(request, at) {
    if (defaultAdmission) {
      checkNamespace(request, at);
      checkNamed(request, at);
    }
    noteWebhooks(request, at);
  },
});
