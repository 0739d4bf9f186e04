import { own } from '../core/base/json.ts';
import { PLUGINS } from '../core/plugins.ts';
import type { Field } from '../core/schema/shape.ts';

/** Plain text. Kubernetes' own descriptions load on first use; without them, help is just shorter. */
export async function descriptionOf(field: Field): Promise<string | undefined> {
  if (field.description || !field.owner) return field.description;
  const loaded = await import('virtual:field-descriptions').catch(() => undefined);
  const builtIn = (type: string) => own(own(loaded?.default, type), field.name);
  if (own(loaded?.default, field.owner)) return builtIn(field.owner);
  const added = await Promise.all(PLUGINS.map((one) => one.loadSchema({}))).catch(() => []);
  return added.map((schema) => schema.describe?.(field, builtIn)).find(Boolean);
}
