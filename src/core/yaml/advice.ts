import type { Finding } from '../base/finding.ts';
import { keyRange } from './node.ts';
import type { Root } from './parse/piece.ts';

export function adviseOn(_text: string, roots: readonly Root[]): Finding[] {
  const findings: Finding[] = [];
  for (const reader of new Set(roots.map((root) => root.reader))) {
    for (const map of reader.overwritten) {
      const seen = new Set<string>();
      for (const entry of map.entries) {
        if (!entry.merge && seen.has(entry.name)) {
          const message = `"${entry.name}" is written twice. kubectl silently keeps only this one.`;
          findings.push({
            source: 'advice',
            field: '',
            reason: 'DuplicateKey',
            message,
            path: [],
            range: keyRange(entry),
          });
        }
        seen.add(entry.name);
      }
    }
  }
  return findings;
}
