import { dnsSubdomain } from '../../base/formats.ts';
import { own } from '../../base/json.ts';
import { byteLength } from '../../base/text.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { ConfigMap } from '../../schema/generated/types.ts';
import { exactChange } from '../exact-change.ts';
import {
  decodedLength,
  explainSize,
  frozenMessage,
  MAX_DATA_BYTES,
  totalSize,
  validateDataKeys,
} from './data.ts';

function validateData({ data, binaryData }: ConfigMap, at: Cursor<ConfigMap>): void {
  at.field('data', validateDataKeys);
  at.field('binaryData', validateDataKeys);
  for (const key in binaryData) {
    if (own(data, key) === undefined) continue;
    const message = 'This key is in binaryData too. Keep only one of them.';
    at.as(`data[${key}]`).invalid(['data', key], message, { onKey: true });
  }
  const size = totalSize(data, byteLength) + totalSize(binaryData, decodedLength);
  if (size > MAX_DATA_BYTES) {
    const message = explainSize('ConfigMap', size);
    at.as('[]').tooLong(data ? 'data' : 'binaryData', message, { onKey: true });
  }
}

export const configMap: Strategy<ConfigMap> = {
  apiVersion: 'v1',
  kind: 'ConfigMap',
  nameFormat: dnsSubdomain,
  validate(next, at, old) {
    validateData(next, at);
    if (!old?.immutable) return;
    const message = frozenMessage('ConfigMap');
    if (!next.immutable) at.forbidden('immutable', message);
    const inData = at.changed('data', old.data);
    if (inData) at.as('data').forbidden(inData, message);
    const inBinaryData = exactChange(next, old, at, 'binaryData');
    if (inBinaryData) at.as('binaryData').forbidden(inBinaryData, message);
  },
};
