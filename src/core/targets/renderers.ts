import { findingAt } from '../base/finding.ts';
import { joinPath } from '../render/paths.ts';
import type { Renderer } from '../render/renderer.ts';

function unrendered(mainFile: RegExp, command: string): Renderer {
  const message = `What this makes is not checked. To check it, open the output of ${command}.`;
  return {
    render({ folder }, tree) {
      const file = joinPath(folder, tree.list(folder)?.find((name) => mainFile.test(name)) ?? '');
      const finding = findingAt('unchecked', 'NotRendered', [], message);
      const findings = [{ ...finding, file, range: { start: 0, end: 0 } }];
      return { objects: [], findings, reads: new Set([file]) };
    },
  };
}

/** Each loads only for a workspace that needs it. */
export const RENDERERS = {
  kustomize: async () => (await import('../kustomize/renderer.ts')).createKustomizeRenderer(),
  helm: async () => unrendered(/^Chart\./, 'helm template'),
};
