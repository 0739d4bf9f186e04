import { sameItems } from '../base/collections.ts';
import type { JsonObject } from '../base/json.ts';
import { DocumentCache } from '../render/documents.ts';
import { renderPlain } from '../render/plain.ts';
import type { Client } from '../yaml/parse/piece.ts';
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

export type BaselineFinder = ReturnType<typeof indexBaselines>;

/** Gives the same finder for as long as the texts are the same. */
export function createBaselineCache(client?: Client) {
  const documents = new DocumentCache(client);
  let last = { texts: [] as readonly string[], find: indexBaselines([]) };
  return (texts: readonly string[] = []): BaselineFinder => {
    if (sameItems(last.texts, texts)) return last.find;
    const files = texts.map((text, index) => ({ name: `${index}`, text }));
    const { objects, reads } = renderPlain(documents, files);
    documents.keepOnly((name) => reads.has(name));
    last = {
      texts: [...texts],
      find: indexBaselines(objects.flatMap(({ value }) => (value ? [value] : []))),
    };
    return last.find;
  };
}
