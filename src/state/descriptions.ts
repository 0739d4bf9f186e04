import { own } from '../core/base/json.ts';
import type { Field } from '../core/schema/shape.ts';

/** Plain text. Kubernetes' own descriptions load on first use; without them, help is just shorter. */
export async function descriptionOf(field: Field): Promise<string | undefined> {
  if (field.description || !field.owner) return field.description;
  const loaded = await import('virtual:field-descriptions').catch(() => undefined);
  const builtIn = own(loaded?.default, field.owner);
  if (builtIn) return own(builtIn, field.name);
  const kruise = await import('../core/admission/kruise/descriptions.ts').catch(() => undefined);
  // A sidecar is a container with a few more fields.
  const ofContainer =
    field.owner === 'SidecarContainer' ? own(loaded?.default.Container, field.name) : undefined;
  return ofContainer ?? kruise?.kruiseDescription(field.owner, field.name);
}
