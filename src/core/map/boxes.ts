// The size of each box, its words, and the place of each chip in it.
import { groupBy, sum } from '../base/collections.ts';
import { count } from '../base/wording.ts';
import type { ObjectId } from '../render/object.ts';
import { pluralOf } from '../schema/plural.ts';
import { type Folds, workloadsIn } from './fold.ts';
import type { Node, Thing } from './graph.ts';
import type { Sort } from './sorts.ts';

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Its place counts from the corner of its box. */
export interface Chip extends Thing, Rect {
  label: string;
  /** Set on one that folds several, which are shown after it while it is open. */
  group?: { ids: ObjectId[]; isOpen: boolean };
}

export interface Box extends Omit<Node, 'attached'>, Rect {
  /** Its name and the line above it, cut to fit. */
  label: string;
  caption: string;
  /** The height of the part above the chips, where edges end. */
  head: number;
  chips: Chip[];
}

export const FONT = { name: 13, small: 11 };
const CHIP = { height: 20, gap: 4, icons: 38, longestText: 170 };
const [PADDING, ICONS, WIDEST] = [7, 56, 280];

/** Workers have no fonts, so this errs a little on the wide side of the usual ones. */
function widthOf(text: string, size: number): number {
  const ems = (letter: string) =>
    /[ijl.,:' ]/.test(letter)
      ? 0.3
      : /[frt-]/.test(letter)
        ? 0.4
        : /[mwMW]|[^ -~]/.test(letter)
          ? 0.95
          : /[A-Z]/.test(letter)
            ? 0.7
            : 0.59;
  return Math.ceil(size * sum(Array.from(text), ems));
}

/** Names differ at either end, so the middle goes. */
function fitted(text: string, size: number, room: number): string {
  const all = Array.from(text.length > 120 ? text.slice(0, 60) + text.slice(-60) : text);
  let shown = all.join('');
  for (let kept = all.length - 1; kept > 2 && widthOf(shown, size) > room; kept--)
    shown = [...all.slice(0, Math.ceil(kept / 2)), '…', ...all.slice(-(kept >> 1))].join('');
  return shown;
}

/** What a chart puts before the name of every workload. */
export function sharedPrefix(nodes: readonly Node[]): string {
  const names = workloadsIn(nodes).map(({ name }) => name);
  let prefix = names[1] === undefined ? '' : (names[0] ?? '').replace(/[^-]*$/, '');
  for (const name of names) while (!name.startsWith(prefix)) prefix = prefix.replace(/[^-]*-$/, '');
  return prefix.length >= 10 ? prefix : '';
}

const WORDS: Partial<Record<Sort, string>> = {
  account: 'Account',
  autoscaler: 'Autoscaler',
  budget: 'Budget',
  policy: 'Policy',
  monitor: 'Monitor',
};

/** Up to this many of a kind show by name. */
const MOST_NAMED = 3;

type Unplaced = Omit<Chip, keyof Rect>;

function chipsOf(node: Node, { chosen }: Folds, short: (name: string) => string): Unplaced[] {
  function single(thing: Thing): Unplaced {
    const { kind, name, sort, id } = thing;
    // A namesake says more by its kind.
    const isNamesake =
      id && !node.isTray && `-${name}`.endsWith(`-${short(node.name).replace('…', '')}`);
    const needsKind = node.isTray || sort === 'other' || sort === 'rights';
    const named = needsKind ? `${kind} ${short(name)}`.trim() : short(name);
    return { ...thing, label: isNamesake ? (WORDS[sort] ?? kind) : named || 'Unreadable' };
  }
  if (node.folded) return node.attached.map((one) => ({ ...one, label: short(one.name) }));
  const whole = node.attached.filter(({ note }) => !note?.fault);
  const groups = groupBy(whole, ({ sort, kind, id }) =>
    sort === 'rights' ? sort : id ? kind : `absent ${kind}`,
  );
  const grouped = [...groups].flatMap(([kind, things]): Unplaced[] => {
    const sort = things[0]?.sort ?? 'other';
    if (things.length <= (sort === 'rights' || !things[0]?.id ? 1 : MOST_NAMED))
      return things.map(single);
    const key = `${node.key} ${kind}`;
    const isOpen = chosen[key] ?? false;
    const label =
      sort === 'rights'
        ? `${things.length} roles, bindings`
        : count(things.length, kind, pluralOf(kind || 'document'));
    const group = { ids: things.flatMap(({ id }) => id ?? []), isOpen };
    return [
      { key, kind: '', name: label, sort, label, group },
      ...(isOpen ? things : []).map(single),
    ];
  });
  return [...node.attached.filter(({ note }) => note?.fault).map(single), ...grouped];
}

/** Of a selector's labels, the one that names the app says most. */
const appIn = (labels: string) =>
  /(?:^|, )(?:app\.kubernetes\.io\/name|app|k8s-app)=([^,]+)/.exec(labels)?.[1] ?? labels;

/** `keptWidth` is the one that it had, and is to keep while the user types. */
export function boxOf(node: Node, folds: Folds, prefix: string, keptWidth?: number): Box {
  const short = (name: string) =>
    prefix && name.startsWith(prefix) ? `…${name.slice(prefix.length)}` : name;
  const { attached: _attached, ...rest } = node;
  const { kind, detail, sort, id, isTray, folded, exposure } = node;
  const isService = sort === 'service' && id !== undefined;
  const name = sort === 'workload' && !id && !folded ? appIn(node.name) : short(node.name);
  const isApp = folded && kind !== 'Namespace';
  const caption = isApp
    ? detail
    : [exposure ?? kind, detail].filter(Boolean).join(folded ? ' · ' : ' ');
  const unplaced = chipsOf(node, folds, short);

  const text = Math.max(widthOf(name, FONT.name * 1.04), widthOf(caption, FONT.small));
  const inOneRow = sum(unplaced, ({ label }) => widthOf(label, FONT.small) + CHIP.icons + CHIP.gap);
  const forChips = Math.max(
    Math.min(inOneRow + 2 * PADDING, isTray || folded ? 380 : inOneRow > 560 ? 290 : 236),
    130,
  );
  const width = keptWidth ?? (isApp ? 180 : Math.max(Math.min(text + ICONS, WIDEST), forChips));
  const head = isTray ? 28 : isService ? 36 : 42;

  let [x, y] = [PADDING, head];
  const room = Math.min(width - 2 * PADDING - CHIP.icons, isTray ? Infinity : CHIP.longestText);
  const chips = unplaced.map((chip): Chip => {
    const label = fitted(chip.label, FONT.small, room);
    const size = { width: widthOf(label, FONT.small) + CHIP.icons, height: CHIP.height };
    if (x > PADDING && x + size.width > width - PADDING)
      [x, y] = [PADDING, y + CHIP.height + CHIP.gap];
    const placed = { ...chip, label, x, y, ...size };
    x += size.width + CHIP.gap;
    return placed;
  });
  return {
    ...rest,
    label: fitted(name, FONT.name * 1.04, width - ICONS),
    caption: fitted(caption, FONT.small, width - ICONS),
    head,
    chips,
    x: 0,
    y: 0,
    width,
    height: chips.length > 0 ? y + CHIP.height + PADDING : head,
  };
}
