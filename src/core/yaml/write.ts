import type { Json } from '../base/json.ts';
import { type Draft, draftOf } from './edit/draft.ts';
import { KUBECTL_STYLE, Printer } from './edit/print.ts';

export interface WriteOptions {
  /** Sorts keys by name, as `kubectl get -o yaml` does. Otherwise they keep their order. */
  sortKeys?: boolean;
}

function sortKeys({ kind, members }: Draft): void {
  if (kind === 'map') members.sort((a, b) => (a.name < b.name ? -1 : 1));
  for (const { draft } of members) sortKeys(draft);
}

/** Block YAML in kubectl's style, ending in a line break. */
export function stringify(value: Json, options: WriteOptions = {}): string {
  const draft = draftOf(value);
  if (options.sortKeys) sortKeys(draft);
  const printer = new Printer(KUBECTL_STYLE);
  const { kind, members } = draft;
  return `${members.length > 0 ? printer.members(kind, members, 0) : printer.flowValue(draft)}\n`;
}
