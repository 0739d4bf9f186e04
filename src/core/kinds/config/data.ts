import { dataKey } from '../../base/formats.ts';
import { count } from '../../base/wording.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import { inEntries } from '../../rules/within.ts';

export const MAX_DATA_BYTES = 1024 * 1024;

const validateDataKey: Rule<string> = (_value, at) => {
  const fault = dataKey(String(at.key));
  if (fault) at.invalid(HERE, fault, { onKey: true });
};

export const validateDataKeys = inEntries(validateDataKey);

export function decodedLength(base64: string): number {
  const padding = base64.endsWith('==') ? 2 : base64.endsWith('=') ? 1 : 0;
  return (base64.length / 4) * 3 - padding;
}

export function totalSize(data: Record<string, string> | undefined, of: (value: string) => number) {
  let size = 0;
  for (const key in data) size += of(data[key] ?? '');
  return size;
}

export const explainSize = (kind: string, size: number) =>
  `The values take ${count(size, 'byte')}, and a ${kind} holds at most 1 MiB. Split it into several.`;

export const frozenMessage = (kind: string) =>
  `This ${kind} is immutable, so this cannot change. Create one under a new name, or delete and recreate it.`;
