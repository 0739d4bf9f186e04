import { matcherFor } from '../../ui/lists/search.ts';
import type { ObjectReport, Reports } from '../../worker/report.ts';

/** An object, or a heading over some. */
export interface OutlineRow {
  /** Unique in its list: an object's id, or a file's name. */
  key: string;
  report?: ObjectReport;
}

export function describe(report: ObjectReport): string {
  const { kind, name, namespace, file, images, labels } = report;
  return `${kind} ${name} ${namespace} ${file} ${images} ${labels}`;
}

/** The files and objects in which every word of `search` occurs. */
export function flatRows(files: readonly string[], reports: Reports, search: string) {
  const matches = matcherFor(search);
  return files.flatMap((file): OutlineRow[] => {
    const all = reports.get(file) ?? [];
    const found = search ? all.filter((report) => matches(describe(report))) : all;
    if (found.length === 0 && !matches(file)) return [];
    return [{ key: file }, ...found.map((report) => ({ key: report.id, report }))];
  });
}
