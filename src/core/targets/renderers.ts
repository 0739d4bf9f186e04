/** Each loads only for a workspace that needs it. */
export const RENDERERS = {
  kustomize: async () => (await import('../kustomize/renderer.ts')).createKustomizeRenderer(),
  helm: async () => (await import('../helm/renderer.ts')).createHelmRenderer(),
};
