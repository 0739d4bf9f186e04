import { own } from '../core/base/json.ts';
import type { Field } from '../core/schema/shape.ts';

/** Plain text. Kubernetes' own descriptions load on first use; without them, help is just shorter. */
export async function descriptionOf(field: Field): Promise<string | undefined> {
  if (field.description || !field.owner) return field.description;
  const loaded = await import('virtual:field-descriptions').catch(() => undefined);
  return own(own(loaded?.default, field.owner), field.name);
}
