import { createContext, useMemo } from 'react';
import type { Path } from '../../core/base/path.ts';
import type { Labels } from '../../core/base/selectors.ts';
import { type Conflict, findConflicts } from '../../core/scheduling/conflicts.ts';
import { decodeAs } from '../../core/schema/decode-as.ts';
import type { RuleMatch } from '../../core/scheduling/rule-matches.ts';
import type { AnyField } from '../binding/field-ref.ts';
import { useWritten } from '../binding/use-field.ts';

/** What is known of the pod whose rules are being edited. A rule in a policy has no one pod. */
export interface PodFacts {
  labels: Labels;
  /** The labels that pick out this workload's pods. */
  selector: Labels;
  /** Their paths count from the object's root. */
  conflicts: readonly Conflict[];
  podRules: readonly RuleMatch[];
}

export const Pod = createContext<PodFacts | undefined>(undefined);

export const Conflicts = createContext<readonly Conflict[]>([]);

/** For editors outside a pod: the conflicts within the one field of a pod spec that is at `at`. */
export function useConflictsWithin(at: AnyField, key: 'affinity' | 'tolerations'): Conflict[] {
  const written = useWritten(at);
  return useMemo(() => {
    const relocate = (path: Path) => [...at.path, ...path.slice(1)];
    return findConflicts(decodeAs('PodSpec', { [key]: written })).map(({ path, message }) => ({
      path: relocate(path),
      message,
    }));
  }, [at, key, written]);
}
