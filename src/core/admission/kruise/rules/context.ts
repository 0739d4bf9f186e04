import type { Installation } from '../profiles.ts';
import type { SidecarSet, SidecarSetSpec } from '../types.ts';

/** Tests a name against a pattern as Go reads it; null if the text is not a pattern. */
export type CompilePattern = (pattern: string) => ((name: string) => boolean) | null;

/** What the webhook knows about the cluster. */
export interface KruiseCluster extends Installation {
  /** The sets that one with this spec may conflict with. */
  rivalsOf?: (spec: SidecarSetSpec) => readonly SidecarSet[];
  /** Absent unless one of the workspace's SidecarSets needs it. */
  compilePattern: CompilePattern | undefined;
}

/** What a kind's rules get besides its spec. */
export interface Context<Spec> extends KruiseCluster {
  name: string;
  /** The stored spec, on an update. */
  old: Spec | undefined;
}
