import { listOf, someOf } from '../../core/base/wording.ts';
import type { Impact } from '../../core/impact/impact.ts';
import { byTargets, type Item, outlineOf, type Section } from '../../core/impact/outline.ts';
import { nameOfTarget, resourceOf, titleOf } from '../../core/impact/titles.ts';
import { printable } from '../printable.ts';
import { diffLines, isNamed, placeText } from './lines.ts';

const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

function itemLines({ object, label, field, sentences, changes, place }: Item, targets = '') {
  const about = [object && titleOf(object), field].filter(Boolean).join(', ');
  return [
    [label ?? '*', about, targets, `(${placeText(place)})`].filter(Boolean).join(' '),
    ...indented(sentences.length > 0 ? [`> ${sentences.join(' ')}`] : []),
    ...indented(diffLines(changes)),
  ];
}

function sectionLines(section: Section, hasTargets: boolean): string[] {
  const { name, title, items } = section;
  if (name !== 'objects') {
    const where = ({ targets }: Item) =>
      hasTargets ? `in ${someOf(targets.map(nameOfTarget))}` : '';
    return [title, ...indented(items.flatMap((item) => itemLines(item, where(item)))), ''];
  }
  return byTargets(section).flatMap(({ targets, items: own }) => [
    hasTargets ? `${title} in ${listOf(targets.map(nameOfTarget), 'and')}` : title,
    ...indented(own.flatMap((item) => itemLines(item))),
    '',
  ]);
}

export function asText(impact: Impact): string {
  const hasTargets = impact.targets.some(({ id }) => isNamed(id));
  const requests = impact.targets
    .filter((target) => target.requests.length > 0)
    .flatMap(({ id, requests: own }) => [
      hasTargets ? `Requests in ${nameOfTarget(id)}` : 'Requests',
      ...indented(
        own.map((one) => `* ${resourceOf(one)}: ${one.before} → ${one.after} (${one.by})`),
      ),
      '',
    ]);
  const sections = outlineOf(impact).flatMap((section) => sectionLines(section, hasTargets));
  return [...sections, ...requests, impact.summary].map(printable).join('\n');
}
