import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { childOf, isObject, type JsonObject, mapOf } from '../../base/json.ts';
import { scalarText } from '../build/identity.ts';
import type { Layer } from '../build/layer.ts';
import { NAME } from '../build/metadata.ts';
import { remembering, withBody } from '../build/resource.ts';
import { descend, made, setAt } from '../trace/traced.ts';
import { goJson } from '../../base/go/json.ts';

/** So that a hash never spells a word. */
const LETTERS: Readonly<Record<string, string>> = { 0: 'g', 1: 'h', 3: 'k', a: 'm', e: 't' };

const digest = (text: string) =>
  bytesToHex(sha256(utf8ToBytes(text)))
    .slice(0, 10)
    .replace(/[013ae]/g, (digit) => LETTERS[digit] ?? digit);

/** Matches `Hasher.Hash`, which means to take in the name, but always finds it empty. */
function hashOf(object: JsonObject): string {
  const { kind, data, type } = object;
  const extra = kind === 'Secret' ? 'stringData' : 'binaryData';
  return digest(
    goJson({
      kind,
      name: '',
      type: kind === 'Secret' ? scalarText(type) : undefined,
      data: isObject(data) ? data : scalarText(data),
      [extra]: isObject(childOf(object, extra)) ? object[extra] : undefined,
    }),
  );
}

export function addHashes(layer: Layer): void {
  layer.change((resource) => {
    if (!resource.needsHash) return resource;
    const { body, id } = resource;
    const name = descend(body, NAME);
    const hashed = made(`${id.name}-${hashOf(mapOf(body.value))}`, name.by, name);
    return withBody(remembering(resource), setAt(body, NAME, hashed));
  });
}
