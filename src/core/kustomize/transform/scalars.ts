import { isCollection } from '../../base/json.ts';
import { fail } from '../build/fault.ts';
import { replacing } from '../trace/spelling.ts';
import type { Traced } from '../trace/traced.ts';

export function requireScalar(field: Traced, writer: Traced): Traced {
  if (!isCollection(field.value)) return field;
  return fail(
    field.by,
    `kustomize applies ${writer.by.role} here, so this must be a single value, not a list or map.`,
  );
}

export const setScalar = (field: Traced, next: Traced) =>
  replacing(requireScalar(field, next), next);
