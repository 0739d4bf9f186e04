import type { NodeInputs } from '../../core/admission/static-pods/node.ts';
import { createViewStore } from '../../state/layout.ts';

export interface Inputs {
  nodeName: string;
  namespace: string;
  type: NodeInputs['source']['type'];
  file: string;
  url: string;
}

/** What an empty input stands for. */
export const EXAMPLES = {
  nodeName: 'node-1',
  file: '/etc/kubernetes/manifests/pod.yaml',
  url: 'https://example.com/pod.yaml',
};

/** Neither saved nor shared, as a URL may hold a token. */
export const useInputs = createViewStore<Inputs>({
  nodeName: '',
  namespace: '',
  type: 'file',
  file: '',
  url: '',
});

export function nodeOf({ nodeName, namespace, type, ...locations }: Inputs): NodeInputs {
  return {
    nodeName: nodeName.trim() || EXAMPLES.nodeName,
    namespace: namespace.trim(),
    source: { type, location: locations[type].trim() || EXAMPLES[type] },
  };
}
