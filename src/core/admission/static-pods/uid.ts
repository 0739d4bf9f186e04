import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import type { Pod } from '../../schema/generated/types.ts';
import { stringify } from '../../yaml/write.ts';
import type { NodeInputs } from './node.ts';

/**
 * A node hashes a dump of Go's own structure, which shifts between releases. So this is not the
 * UID that a node computes, but it changes exactly when that one does.
 */
export function illustrativeUid(defaulted: Pod, { nodeName, source }: NodeInputs): string {
  const { type, location } = source;
  const origin = type === 'file' ? `host:${nodeName}file:${location}` : `url:${location}`;
  return bytesToHex(md5(utf8ToBytes(stringify(defaulted, { sortKeys: true }) + origin)));
}
