/** The node that takes a static pod, and where it finds the manifest. */
export interface NodeInputs {
  nodeName: string;
  /** A path on the node, or a URL. Neither is ever read: it only names the source. */
  source: { type: 'file' | 'url'; location: string };
  /** Replaces the manifest's namespace. Left empty, the manifest's is kept, or else `default`. */
  namespace?: string;
}
