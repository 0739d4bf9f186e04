import { useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { keysOf, valueAt } from '../../core/base/json.ts';
import type { StructShape } from '../../core/schema/shape.ts';
import type { AnyField } from './field-ref.ts';
import { useForm } from './store.ts';

/** The keys in use. One that has shown stays, so that clearing a field does not take it away. */
export function useShownKeys(at: AnyField, struct: StructShape | undefined) {
  const inUse = useForm(
    useShallow(({ written, findings }) => [
      ...keysOf(valueAt(written, at.path)),
      ...(findings.has(at.id) ? [...(struct?.fields.keys() ?? [])] : []).filter((key) =>
        findings.has(at.as().at(key).id),
      ),
    ]),
  );
  const [seen, setSeen] = useState(() => new Set(inUse));
  const fresh = inUse.filter((key) => struct?.fields.has(key) && !seen.has(key));
  if (fresh.length > 0) setSeen(new Set([...seen, ...fresh]));
  const unknown = inUse.filter((key) => !struct?.fields.has(key));
  return { seen, unknown, show: (key: string) => setSeen(new Set([...seen, key])) };
}
