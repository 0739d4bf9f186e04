import type { JsonObject } from '../base/json.ts';
import { type Identity, identityOf, objectKey } from '../schema/identity.ts';

const inAnyNamespace = (identity: Identity) => objectKey({ ...identity, namespace: '*' });

/** Finds the baseline of a manifest. One that names no namespace is applied to any, so a sole namesake will do. */
export function indexBaselines(baselines: readonly JsonObject[]) {
  const exact = new Map(baselines.map((baseline) => [objectKey(identityOf(baseline)), baseline]));
  const sole = new Map<string, JsonObject | undefined>();
  for (const baseline of exact.values()) {
    const key = inAnyNamespace(identityOf(baseline));
    sole.set(key, sole.has(key) ? undefined : baseline);
  }
  return (identity: Identity): JsonObject | undefined => {
    if (!identity.name || exact.size === 0) return undefined;
    const namesake = identity.namespace ? undefined : sole.get(inAnyNamespace(identity));
    return exact.get(objectKey(identity)) ?? namesake;
  };
}
