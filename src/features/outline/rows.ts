import { matcherFor } from '../../ui/search.ts';
import type { Tone } from '../../ui/SourceIcon.tsx';
import type { ObjectReport, Reports } from '../../worker/report.ts';

/** A file's heading, or one of its objects. */
export interface OutlineRow {
  file: string;
  report?: ObjectReport;
}

function describe({ kind, name, namespace, file }: ObjectReport): string {
  return `${kind} ${name} ${namespace} ${file}`;
}

/** The files and objects in which every word of `search` occurs. */
export function outlineRows(files: readonly string[], reports: Reports, search: string) {
  const matches = matcherFor(search);
  return files.flatMap((file): OutlineRow[] => {
    const all = reports.get(file) ?? [];
    const found = search ? all.filter((report) => matches(describe(report))) : all;
    if (found.length === 0 && !matches(file)) return [];
    return [{ file }, ...found.map((report) => ({ file, report }))];
  });
}

export function toneOf({ verdict, problems }: ObjectReport): Tone {
  if (verdict === 'rejected') return 'error';
  if (problems.some(({ source }) => source === 'warning')) return 'warning';
  return verdict === 'unchecked' ? 'unchecked' : 'success';
}
