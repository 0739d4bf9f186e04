import type { Fix } from '../../base/finding.ts';
import type { Gates } from '../../base/gates.ts';
import type { Json } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { CONTAINER_LISTS } from '../../pod/context.ts';
import type {
  Container,
  PodSecurityContext,
  PodSpec,
  PodTemplateSpec,
  SecurityContext,
} from '../../schema/generated/types.ts';

/** A part of the pod, with its path from the object's root. */
interface Located<T> {
  value: T;
  path: Path;
}

/** A pod, laid out for the checks. */
export interface Subject {
  spec: PodSpec;
  specPath: Path;
  annotations: Located<Readonly<Record<string, string>>>;
  containers: Located<Container>[];
  podContext: Located<PodSecurityContext>;
  containerContexts: Located<SecurityContext>[];
  /** The pod's security context, then each container's. */
  contexts: Located<PodSecurityContext | SecurityContext>[];
  /** The version of the standard that applies. */
  minor: number;
  /** Root in this pod is not root on the node, and the standard allows for that. */
  hasOwnUsers: boolean;
}

export interface Violation {
  path: Path;
  /** Completes "Pod Security “restricted” …". */
  message: string;
  fix?: Fix;
  onKey?: boolean;
  /** Where the server's name for the check depends on what it found. */
  name?: string;
}

export interface Check {
  /** As the server lists it. */
  name: string;
  /** The first minor version whose standard has this check. */
  since?: number;
  /** A baseline check that this one makes redundant. */
  replaces?: Check;
  violations(pod: Subject): Iterable<Violation>;
}

export function subjectOf(
  { metadata, spec }: PodTemplateSpec,
  root: Path,
  minor: number,
  gates: Gates,
): Subject {
  const specPath = [...root, 'spec'];
  const containers = CONTAINER_LISTS.flatMap(
    (list) => spec[list]?.map((value, i) => ({ value, path: [...specPath, list, i] })) ?? [],
  );
  const podContext = { value: spec.securityContext ?? {}, path: [...specPath, 'securityContext'] };
  const containerContexts = containers.map(({ value, path }) => ({
    value: value.securityContext ?? {},
    path: [...path, 'securityContext'],
  }));
  return {
    spec,
    specPath,
    annotations: { value: metadata.annotations ?? {}, path: [...root, 'metadata', 'annotations'] },
    containers,
    podContext,
    containerContexts,
    contexts: [podContext, ...containerContexts],
    minor,
    hasOwnUsers:
      spec.hostUsers === false && (minor >= 35 || gates.UserNamespacesPodSecurityStandards),
  };
}

/** The author asked for this, and the pod may depend on it, so removing it is never "safe". */
export function forbid(path: Path, message: string, removed: Path = path): Violation {
  const intents = [{ op: 'remove', path: removed, keep: removed.length - 2 } as const];
  return { path, message, fix: { title: 'Remove it', safe: false, intents } };
}

export function fixSetting(title: string, path: Path, value: Json, safe: boolean): Fix {
  return { title, safe, intents: [{ op: 'set', path, value }] };
}
