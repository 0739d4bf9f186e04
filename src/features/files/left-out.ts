import { count, listOf } from '../../core/base/wording.ts';
import type { Gathered } from '../../core/targets/gather.ts';
import { copyText } from '../../state/download.ts';
import { ask, notify } from '../../state/notices.ts';
import { shortPath } from '../../state/targets.ts';

export const MOST_NAMED = 3;

function tellLeftOut(names: readonly string[]): void {
  const list = () =>
    ask({
      title: `${count(names.length, 'file')} left out`,
      message:
        'These are hidden, vendored, ignored by git or hold no manifests, and no kustomization or chart needs them. An export will not have them.',
      items: names,
      choices: [{ label: 'Copy the list', run: () => void copyText(names.join('\n'), 'the list') }],
    });
  const isLong = names.length > MOST_NAMED;
  notify({
    message: `Left out ${isLong ? count(names.length, 'file') : listOf(names.map(shortPath), 'and')}, which nothing here needs.`,
    action: isLong ? { label: 'List them', run: list } : undefined,
  });
}

/** The first few failures, a line each, and then how many files there were. */
export function someFailures(failures: readonly string[], outcome: string): string {
  const total =
    failures.length > MOST_NAMED ? [`${count(failures.length, 'file')} in all ${outcome}.`] : [];
  return [...failures.slice(0, MOST_NAMED), ...total].join('\n');
}

export function tellFailures(failures: readonly string[]): void {
  if (failures.length > 0)
    notify({ tone: 'error', message: someFailures(failures, 'could not be read') });
}

/** Says what was not opened. */
export function tellUnopened({ files, leftOut, failures }: Gathered): void {
  tellFailures(failures);
  if (files.length + failures.length === 0)
    notify({ tone: 'warning', message: 'No manifests were found there.' });
  if (files.length > 0 && leftOut.length > 0) tellLeftOut(leftOut);
}
