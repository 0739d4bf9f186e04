// A review as a comment on a pull request.
import { sum } from '../../core/base/collections.ts';
import { byteLength } from '../../core/base/text.ts';
import { count, grouped, someOf } from '../../core/base/wording.ts';
import type { Impact, TargetImpact } from '../../core/impact/impact.ts';
import { byTargets, type Item, outlineOf, type Section } from '../../core/impact/outline.ts';
import { nameOfTarget, resourceOf, titleOf } from '../../core/impact/titles.ts';
import { diffLines, isNamed, placeText } from './lines.ts';
import { block, cell, code, htmlCode, prose } from './markdown-text.ts';

/** GitHub takes 65,536 characters in a comment. The rest is for our headings, and the user's own. */
const MOST_BYTES = 58_000;
const MOST_LINES_OF_OBJECT = 80;
const SEE_ALL = 'The text and JSON formats list all.';

const MARKS: Partial<Record<Section['name'], string>> = {
  destroyed: '🛑 ',
  'at risk': '⚠️ ',
  refused: '❌ ',
  gaps: '❔ ',
};

const targetsText = (ids: readonly string[], asCode: (text: string) => string) =>
  someOf(ids.map((id) => (isNamed(id) ? asCode(id) : nameOfTarget(id))));

const fold = (title: string, body: string, isOpen = false) =>
  `<details${isOpen ? ' open' : ''}><summary>${title}</summary>\n\n${body}\n\n</details>`;

/** As many of the parts as fit, and how many do not. */
function within(bytes: number, parts: readonly string[], noun: string, gap = '\n'): string {
  let used = 0;
  const fitting = parts.filter((part) => (used += byteLength(part) + gap.length) <= bytes);
  const rest = parts.length - fitting.length;
  return (
    fitting.join(gap) + (rest > 0 ? `\n\n_And ${count(rest, `more ${noun}`)}. ${SEE_ALL}_` : '')
  );
}

function bullet({ object, label, field, sentences, targets, place }: Item, hasTargets: boolean) {
  const about = [
    label && `**${label}**`,
    object && code(titleOf(object)),
    field && `at ${code(field)}`,
    hasTargets && `${object ? 'in' : 'In'} ${targetsText(targets, code)}`,
    `(${code(placeText(place))})`,
  ];
  const said = sentences.length > 0 ? `: ${prose(sentences.join(' '))}` : '';
  return `- ${about.filter(Boolean).join(' ')}${said}`;
}

function withChanges(item: Item, mostLines: number): string {
  const lines = mostLines > 0 ? diffLines(item.changes) : [];
  if (lines.length === 0) return bullet(item, false);
  const rest = lines.length - mostLines;
  const shown = rest > 0 ? [...lines.slice(0, mostLines), `… ${count(rest, 'more line')}`] : lines;
  const unified = shown.map((line) => line.replace(/^\|/, ' '));
  return `${bullet(item, false)}\n\n${block('diff', unified).replaceAll(/^/gm, '  ')}\n`;
}

/** Fields give way before objects do. */
function objectFolds(section: Section, bytes: number): string {
  const groups = byTargets(section);
  const foldsWith = (mostLines: number) =>
    groups.map(({ targets, items }) => {
      const title = `${count(items.length, 'object')} in ${targetsText(targets, htmlCode)}`;
      const all =
        targets.length > 3 ? within(2000, targets.map(nameOfTarget).map(code), 'target', ', ') : '';
      const share = mostLines > 0 ? Infinity : Math.max(bytes / groups.length - 400, 1500);
      const list = within(
        share,
        items.map((item) => withChanges(item, mostLines)),
        'object',
      );
      return fold(title, all ? `In ${all}\n\n${list}` : list, section.items.length <= 3);
    });
  let folds: string[] = [];
  for (const mostLines of [MOST_LINES_OF_OBJECT, 20, 6, 0]) {
    folds = foldsWith(mostLines);
    if (sum(folds, (one) => byteLength(one) + 2) <= bytes) break;
  }
  return within(bytes, folds, 'group', '\n\n');
}

function requestTable(targets: readonly TargetImpact[], bytes: number): string | undefined {
  const rows = targets.flatMap(({ id, requests }) =>
    requests.map((one) => {
      const target = isNamed(id) ? cell(id) : nameOfTarget(id);
      return `| ${[target, cell(resourceOf(one)), one.before, one.after, one.by].join(' | ')} |`;
    }),
  );
  if (rows.length === 0) return undefined;
  const table = `| Target | Resource | Before | After | Change |\n|---|---|--:|--:|--:|\n${within(bytes, rows, 'row')}`;
  return rows.length > 8 ? fold(count(rows.length, 'change'), table) : table;
}

export function asMarkdown(impact: Impact): string {
  const hasTargets = impact.targets.some(({ id }) => isNamed(id));
  const parts = [`### What this change does\n\n${impact.summary}`];
  const left = () => MOST_BYTES - sum(parts, byteLength);
  const sections = outlineOf(impact);
  for (const { name, title, items } of sections.filter((one) => one.name !== 'objects')) {
    const list = within(
      left() / 3,
      items.map((item) => bullet(item, hasTargets)),
      'item',
    );
    const isFolded = items.length > 10 && (name === 'restarts' || name === 'gaps');
    parts.push(
      `#### ${MARKS[name] ?? ''}${title}`,
      isFolded ? fold(`All ${grouped(items.length)}`, list) : list,
    );
  }
  const requests = requestTable(impact.targets, left() / 4);
  if (requests) parts.push('#### Requests', requests);
  const objects = sections.find(({ name }) => name === 'objects');
  if (objects) parts.push(`#### ${objects.title}`, objectFolds(objects, left()));
  return parts.join('\n\n');
}
