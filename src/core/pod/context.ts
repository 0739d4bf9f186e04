import type { Path } from '../base/path.ts';
import type { Cursor, Rule } from '../rules/cursor.ts';
import type { SelectorLeniency } from '../rules/labels.ts';
import type { Container, ObjectMeta, PodSpec, Volume } from '../schema/generated/types.ts';

/** What an update may keep doing, because the stored pod does it. */
export interface PodLeniency {
  comparingTolerations?: boolean;
  deletionCost?: boolean;
  dnsSearches?: boolean;
  emptyImageVolumes?: boolean;
  envNames?: boolean;
  hostSysctls?: boolean;
  indivisibleHugePages?: boolean;
  initResizeRestart?: boolean;
  mountOptionPolicy?: boolean;
  nodeAffinity?: SelectorLeniency;
  podAffinity?: SelectorLeniency;
  restartAll?: boolean;
  restartRules?: boolean;
  sidecarResizePolicy?: boolean;
  spreadSelectors?: boolean;
  /** The stored pod passes only the rule for `matchLabelKeys` that the gates do not choose. */
  otherSpreadKeyRule?: boolean;
  sysAdmin?: boolean;
  tokenPaths?: boolean;
  userNamespaceDevices?: boolean;
  userNamespaceHostNetwork?: boolean;
  zeroSleep?: boolean;
}

/** A volume by the name under which containers ask for it. */
export interface NamedVolume {
  volume: Volume;
  /** Where it is written, if it is at fault. The server then acts as if it did not exist. */
  faultAt?: Path;
}

/** What the rules for one part of a pod need to know about the rest. */
export interface PodContext {
  spec: PodSpec;
  /** Set for a Pod, and not for a template. */
  pod: ObjectMeta | undefined;
  allow: PodLeniency;
  /** Filled as the volumes are checked, which comes before the containers. */
  volumes: Map<string, NamedVolume>;
  claimNames: ReadonlySet<string> | undefined;
}

export const CONTAINER_LISTS = ['initContainers', 'containers', 'ephemeralContainers'] as const;

export const allContainers = (spec: PodSpec): Container[] =>
  (spec.initContainers ?? []).concat(spec.containers ?? [], spec.ephemeralContainers ?? []);

export function eachContainer<C>(at: Cursor<PodSpec>, rule: Rule<Container, C>, context: C): void {
  for (const list of CONTAINER_LISTS) at.each(list, rule, context);
}

export const isSidecar = (initContainer: Container) => initContainer.restartPolicy === 'Always';
