import path from 'node:path';
import { supportedVersion } from '../core/base/versions.ts';
import { ROLE_LABELS } from '../core/files/labels.ts';
import type { AnalyzeOptions } from '../core/pipeline/analysis.ts';
import type { Build } from '../core/render/object.ts';
import { isWithin } from '../core/render/paths.ts';
import type { Target } from '../core/render/renderer.ts';
import type { SourceFile } from '../core/render/tree.ts';
import type { RepositorySettings } from '../core/settings/read.ts';
import { type ChartOptions, chartTargets } from './chart-options.ts';
import { findSettings } from './find-settings.ts';
import { fullName, isFolder, type IsExcluded, nameOf, readInputs } from './inputs.ts';
import { leftAlone } from './left-alone.ts';
import { clusterOptions, type InputValues } from './options.ts';
import { partsAmong } from './parts.ts';

export interface Repository {
  files: SourceFile[];
  options: AnalyzeOptions & { version: string; targets: Target[] };
  /** Why a file that was named is not checked, for each that is not. */
  notes: string[];
  /** No object need come of the paths, as when a commit hook names only a README. */
  mayBeEmpty: boolean;
  isExcluded?: IsExcluded;
  /** Keeps the targets that were asked for, where more had to be rendered to find them. */
  narrow?: (builds: Build[]) => Build[];
  /** A file or target as the user would name it. */
  shorten?: (name: string) => string;
}

async function excluderFor(paths: string[], globs: string[] = [], settings?: RepositorySettings) {
  if (globs.length === 0 && !settings?.exclude.patterns.length) return undefined;
  return (await import('./exclusions.ts')).excluder(globs, paths, settings?.exclude);
}

async function assuming(snapshot: string | undefined, given: AnalyzeOptions) {
  const options = snapshot
    ? await (await import('./snapshot-file.ts')).withSnapshot(given, snapshot)
    : given;
  return { ...options, version: supportedVersion(options.version) };
}

/** A change to the settings bears on all that they govern. */
function widened(given: string, settings: RepositorySettings | undefined): string {
  return fullName(given) === settings?.file ? path.dirname(given) : given;
}

/** Options that say how to install a chart win over what the settings say. */
function chosenTargets(files: SourceFile[], listed: Target[], chart: ChartOptions): Target[] {
  const given = Object.entries(chart).filter(([, value]) => value !== undefined);
  const isListed = ({ folder }: Target) => listed.some((one) => one.folder === folder);
  const flagged = chartTargets(files, chart);
  if (chart.values) return [...listed.filter(({ renderer }) => renderer !== 'helm'), ...flagged];
  return [
    ...listed.map((one) =>
      one.renderer === 'helm' ? { ...one, ...Object.fromEntries(given) } : one,
    ),
    ...flagged.filter((one) => !isListed(one)),
  ];
}

/** All that some paths stand for, under their repository's settings file and the options given. */
export async function readRepository(
  named: readonly string[],
  values: InputValues,
): Promise<Repository> {
  const location = findSettings(named);
  const reader = location === undefined ? undefined : await import('./settings.ts');
  const settings = location === undefined ? undefined : reader?.loadSettings(location);
  const snapshot = values.cluster ?? settings?.snapshot;
  const cluster = await assuming(snapshot, clusterOptions(values, settings?.cluster));
  const all = named.map((given) => widened(given, settings));
  const isExcluded = await excluderFor(all, values.exclude, settings);
  const excluded = all.filter((given) => isExcluded?.(isFolder(given) ? `${given}/` : given));
  const paths = all.filter((given) => !excluded.includes(given));

  const folders = paths.filter(isFolder).map(fullName);
  const parts = partsAmong(paths, settings?.targets ?? []).filter(
    (part) => !folders.some((folder) => isWithin(fullName(part), folder)),
  );
  const search =
    parts.length > 0
      ? await (await import('./users.ts')).readWithUsers(paths, parts, settings, isExcluded)
      : undefined;
  const nameFor = search?.nameFor ?? nameOf;
  const found = search?.files ?? (await readInputs(paths, { isExcluded }));

  // A base that only came along with an overlay was not asked for.
  const listed = (reader?.targetsAmong(settings?.targets ?? [], found) ?? []).filter(
    ({ folder }) =>
      !isExcluded?.(`${folder || '.'}/`) &&
      (search || folders.some((one) => isWithin(fullName(folder), one))),
  );
  const chart = {
    release: values.release,
    namespace: values.namespace,
    values: values.values?.map(nameFor),
  };
  const known = new Set(found.map(({ name }) => name));
  const valuesFiles = chart.values ?? listed.flatMap((target) => target.values ?? []);
  const inputs = [...found, ...(await readInputs(valuesFiles.filter((one) => !known.has(one))))];
  const chosen = chosenTargets(inputs, listed, chart);

  const [names, partNames] = [paths.map(nameFor), parts.map(nameFor)];
  const isWanted = (name: string) =>
    names.includes(name) || folders.some((folder) => isWithin(fullName(name), folder));
  const alone = leftAlone(names, inputs);
  for (const name of valuesFiles) alone.delete(name);
  const files = inputs.filter(({ name }) => !alone.has(name));
  const users = search && (await import('../core/targets/users.ts'));
  const implied = users?.impliedTargets(partNames, files, chosen) ?? [];
  const notes = [...alone]
    .filter(([name]) => isWanted(name))
    .map(([name, role]) => `${search?.shorten(name) ?? name}: left alone (${ROLE_LABELS[role]})`);
  return {
    files,
    options: { ...cluster, silence: settings?.silence, targets: [...chosen, ...implied] },
    notes: [...excluded.map((name) => `${name}: left alone (Excluded)`), ...notes],
    mayBeEmpty: names.every((name) => alone.has(name) || partNames.includes(name)),
    isExcluded,
    narrow: users && ((builds) => users.usersOf(isWanted, builds, files, implied)),
    shorten: search?.shorten,
  };
}
