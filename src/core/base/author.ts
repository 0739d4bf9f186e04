import type { Path } from './path.ts';

/** Something in the cluster, other than the API server, that changes objects on their way in. */
export interface Author {
  /** One of its plugin's `authors`. */
  type: string;
  /** Plain text, such as `SidecarSet logs` or `OverridePolicy gpu, rule 2`. */
  label: string;
  /** Where it is written, if in the workspace. Names are as written, so `namespace` may be empty. */
  place?: { kind: string; name: string; namespace: string; path: Path };
}
