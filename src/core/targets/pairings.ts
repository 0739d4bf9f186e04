// Which values files go with which chart.
import type { FileClasses } from '../files/classify.ts';
import { chartNameOf, OWN_VALUES } from '../render/own-values.ts';
import { baseNameOf, folderOf, joinPath } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';

export const defaultsFileOf = (chart: string) => joinPath(chart, 'values.yaml');

export const isForTests = (name: string) => /(^|\/)(ci|(unit)?tests?)\/[^/]+$/.test(name);

/** The values files in a chart's folder, and those in no chart's that are beside it or named for it. */
export function pairingsOf(chart: string, classes: FileClasses): string[] {
  const isNear = (name: string) =>
    folderOf(name) === folderOf(chart) || name.includes(chartNameOf(chart));
  const names = [...classes].flatMap(([name, { role, folder }]) =>
    role === 'values' && (folder === undefined ? isNear(name) : folder === chart) ? name : [],
  );
  return names
    .filter((name) => name !== defaultsFileOf(chart) && !OWN_VALUES.test(name))
    .sort((a, b) => Number(isForTests(a)) - Number(isForTests(b)));
}

/** `prod` for `values-prod.yaml`, `prod.values.yaml` or `prod/values.yaml`. */
export function variantOf(file: string): string {
  const own = baseNameOf(file).replaceAll(/\.\w+$|^values[._-]?|[._-]values(?=\.\w+$)/g, '');
  return own || baseNameOf(folderOf(file)) || 'values';
}

export const variantId = ({ folder }: Pick<Target, 'folder'>, variant: string) =>
  `${folder || '.'} (${variant})`;
