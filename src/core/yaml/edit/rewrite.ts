import { deepEqual } from '../../base/json.ts';
import { applySplices, type Range, shift, type Splice } from '../../base/text.ts';
import { lineEnd } from '../lines.ts';
import { isLeftOut, type ListNode, type MapNode, outerStart, type YamlNode } from '../node.ts';
import { type Draft, type Member, type WrittenAt, valueOf } from './draft.ts';
import {
  columnOf,
  endOfLineAbove,
  headerEnd,
  headOf,
  isBlockScalar,
  marginAt,
  sizeOf,
  skip,
  type Slot,
  slotOf,
  tailOf,
  valueEnd,
} from './layout.ts';
import { flowMargin, spliceBlock, spliceFlow, staysIn } from './members.ts';
import { patchString } from './patch.ts';
import { newline, Printer, type Style } from './print.ts';
import { type Context, isChosen, type Spelling, spellKey } from './spell.ts';
import { join } from './tidy.ts';

const LINE_BREAKS = /\s*\n/y;
const INDENTATION = / */y;

/** Whether nothing of what is written in a draft's place can stay. */
function isRewritten(draft: Draft): boolean {
  const { node, members } = draft;
  if (!node) return true;
  if (draft.replaced) return node.kind === 'alias' || !deepEqual(valueOf(draft), node.value);
  if (node.kind !== 'map' && node.kind !== 'list') return false;
  if (node.style === 'pair') return !isIntact(node, members);
  return (members.length === 0) !== (sizeOf(node) === 0);
}

function isIntact(node: MapNode | ListNode, members: readonly Member[]): boolean {
  return members.length === sizeOf(node) && members.every((member) => staysIn(node, member));
}

function anchorText({ node }: Draft): string {
  const anchor = node?.properties?.anchor;
  return anchor ? `&${anchor.name}` : '';
}

function reindent(lines: string, by: number): string {
  if (by >= 0) return lines.replace(/\n(?=[^\r\n])/g, newline(by));
  return lines.replace(new RegExp(`\\n {1,${-by}}`, 'g'), '\n');
}

function movedStarts(draft: Draft, starts = new Set<number>()): Set<number> {
  for (const { source, moved, draft: child } of draft.members) {
    if (source && moved) starts.add(slotOf(source).start);
    movedStarts(child, starts);
  }
  return starts;
}

/** Finds the splices that turn a text into an edited draft of it. New lines end in `\n`. */
export class Rewriter extends Printer {
  private readonly text: string;
  private readonly root: Draft;
  private readonly travelled: ReadonlySet<number>;
  private readonly remembered: ReadonlyMap<Draft, Spelling | undefined>;
  private readonly margins = new Map<YamlNode, string | undefined>();

  /** `remembered` has spellings that count instead of those in the text. */
  constructor(
    text: string,
    root: Draft,
    style: Style,
    remembered: ReadonlyMap<Draft, Spelling | undefined>,
  ) {
    super(style);
    this.text = text;
    this.root = root;
    this.remembered = remembered;
    this.travelled = movedStarts(root);
  }

  splices(): Splice[] {
    const { root } = this;
    if (!root.node || !isRewritten(root)) return this.within(root, []);
    const asBlock = root.node.style === 'block' && root.members.length > 0;
    const { start, end } = root.node;
    const column = columnOf(this.text, start);
    const text = asBlock ? this.members(root.kind, root.members, column) : this.flowValue(root, '');
    return [{ start, end, text }];
  }

  /** Adds the splices inside a value that stays in its place. */
  private within(draft: Draft, splices: Splice[]): Splice[] {
    const { node, members } = draft;
    if (draft.replaced || (node?.kind !== 'map' && node?.kind !== 'list')) return splices;
    // A change inside a member comes before what is added after it, where both are at one offset.
    for (const member of members) if (staysIn(node, member)) this.inMember(member, splices);
    if (isIntact(node, members)) return splices;
    const changes =
      node.style === 'block'
        ? spliceBlock(this.text, node, draft, this, this.travelled)
        : spliceFlow(this.text, node, draft, this, this.style.tight ? ',' : ', ');
    for (const change of changes) splices.push(change);
    return splices;
  }

  private inMember({ name, draft, source }: Member, splices: Splice[]): Splice[] {
    if (!source) return splices;
    const { parent, index } = source;
    const entry = parent.kind === 'map' ? parent.entries[index] : undefined;
    if (entry && entry.name !== name) {
      const context = parent.style === 'block' ? 'block' : this.flowContext;
      const quote = this.text[entry.keyStart];
      const style = quote === '"' ? 'double' : quote === "'" ? 'single' : 'plain';
      const chosen = isChosen({ style, source: '', value: entry.name }, context);
      const text = spellKey(name, context, chosen ? style : undefined);
      splices.push({ start: entry.keyStart, end: entry.keyEnd, text });
    }
    if (!isRewritten(draft)) return this.within(draft, splices);
    if (parent.style === 'block') splices.push(...this.replaceInBlock(draft, source));
    else splices.push(this.replaceInFlow(draft, source));
    return splices;
  }

  private replaceInFlow(draft: Draft, source: WrittenAt): Splice {
    const { parent } = source;
    const { node, mark } = slotOf(source);
    if (!this.margins.has(parent)) this.margins.set(parent, flowMargin(this.text, parent));
    const colon = parent.kind === 'map' && mark === 0 ? ':' : '';
    const gap = isLeftOut(node) && !node.properties ? ' ' : '';
    const text = colon + gap + this.flowValue(draft, this.margins.get(parent));
    return { start: outerStart(node), end: node.end, text };
  }

  /** The old value's part on the line of its key or dash, and its lines below. A comment may lie between. */
  private partsOf(slot: Slot, column: number): [beside: Range, below: Range] {
    const { text } = this;
    const { node, mark } = slot;
    const hasOwnLines = node.style === 'block' && marginAt(text, node.start) !== undefined;
    if (hasOwnLines && (node.kind === 'map' || node.kind === 'list')) {
      const first = slotOf({ parent: node, index: 0 });
      const inner = columnOf(text, node.start);
      const start = this.travelled.has(first.start) ? headOf(text, first, inner) : node.start;
      const end = tailOf(text, slot, Math.max(inner, column));
      return [
        { start: mark, end: node.properties?.end ?? mark },
        { start: endOfLineAbove(text, start), end },
      ];
    }
    const end = isBlockScalar(node) ? headerEnd(text, node) : node.end;
    return [
      { start: mark, end },
      { start: lineEnd(text, end), end: valueEnd(text, node) },
    ];
  }

  private patch(draft: Draft, column: number): Splice | undefined {
    const { node, value } = draft;
    if (node?.kind !== 'scalar' || typeof node.value !== 'string' || typeof value !== 'string')
      return undefined;
    const spansLines = lineEnd(this.text, node.start) < node.end;
    const keepsStyle =
      value.includes('\n') ||
      this.spelling(draft, 'block')?.style === node.style ||
      node.style === 'double';
    if (!spansLines || !keepsStyle || this.style.cautious) return undefined;
    return patchString(
      this.text,
      node,
      value,
      column,
      column + (this.blockStep(draft, column) ?? 0),
    );
  }

  private replaceInBlock(draft: Draft, source: WrittenAt): Splice[] {
    const slot = slotOf(source);
    const { node } = slot;
    const column = columnOf(this.text, slot.start);
    const patch = this.patch(draft, column);
    if (patch) return [patch];
    const [beside, below] = this.partsOf(slot, column);
    let written = this.blockValue(draft, column, source.parent.kind);
    // A comment after a dash's old value is about the whole item, so the members go under it.
    const hasComment = this.text.slice(beside.end, lineEnd(this.text, beside.end)).includes('#');
    if (hasComment && draft.members.length > 0 && /^ +[^ &]/.test(written)) {
      written = newline(column + 1) + written;
    }
    const lineBreak = written.includes('\n') ? written.indexOf('\n') : written.length;
    const first = written.slice(0, lineBreak);
    const colon = slot.mark === 0 ? `${newline(column)}:` : '';
    if (colon) return [{ start: below.end, end: below.end, text: colon + written }];

    // The spaces and comments before the old value stay, unless a list or map has to line up.
    const inPlace =
      first !== '' && draft.members.length === 0 && node.style !== 'block' && !isLeftOut(node);
    const head = inPlace
      ? { start: outerStart(node), end: beside.end, text: first.trimStart() }
      : { ...beside, text: first };
    return [head, { ...below, text: written.slice(lineBreak) }];
  }

  protected override spelling(draft: Draft, context: Context): Spelling | undefined {
    if (this.remembered.has(draft)) return this.remembered.get(draft);
    const spelling = spellingOf(this.text, draft.node);
    return spelling && isChosen(spelling, context) ? spelling : undefined;
  }

  protected override dashWidth({ node }: Draft): number {
    if (!node) return this.style.dashWidth;
    const start = outerStart(node);
    return /- +$/.exec(this.text.slice(Math.max(start - 8, 0), start))?.[0].length ?? 2;
  }

  protected override blockStep({ node }: Draft, column: number): number | undefined {
    if (!node || !isBlockScalar(node) || typeof node.value !== 'string') return undefined;
    const line = skip(this.text, lineEnd(this.text, node.start), LINE_BREAKS);
    const ownSpaces = /^\n*( *)/.exec(node.value)?.[1]?.length ?? 0;
    const step = skip(this.text, line, INDENTATION) - line - ownSpaces - column;
    return step > 0 && line < node.end ? step : undefined;
  }

  private edited({ start, end }: Range, splices: Splice[]): string {
    return applySplices(
      this.text.slice(start, end),
      join(splices).map((splice) => shift(splice, -start)),
    );
  }

  /** A member that comes from elsewhere in the text brings its bytes and comments. */
  protected override member(kind: Draft['kind'], member: Member, column: number): string {
    const { text } = this;
    const { source } = member;
    if (source?.parent.style !== 'block') return super.member(kind, member, column);
    const slot = slotOf(source);
    const from = columnOf(text, slot.start);
    const start = headOf(text, slot, from);
    if (source.parent.kind === kind) {
      const lines = this.edited(
        { start, end: tailOf(text, slot, from) },
        this.inMember(member, []),
      );
      return reindent(lines, column - from);
    }
    const above = reindent(text.slice(start, slot.start + 1), column - from).slice(0, -1);
    const end = slot.node.style === 'block' ? slot.mark : this.partsOf(slot, from)[0].end;
    const comment = /^\s+#.*/.exec(text.slice(end, lineEnd(text, end)))?.[0] ?? '';
    const written = super.member(kind, member, column);
    // After a dash, the first line already belongs to the first member inside.
    const isCompact = comment !== '' && kind === 'list' && member.draft.members.length > 0;
    if (isCompact) return above + comment.trim() + newline(column) + written;
    return above + written.replace(/\r?\n|$/, (rest) => comment + rest);
  }

  /** The text of an alias or a flow collection that can be written as it was. */
  private reused(draft: Draft): string | undefined {
    const { node } = draft;
    if (!node || isRewritten(draft) || (node.kind !== 'alias' && node.style !== 'flow'))
      return undefined;
    return this.edited({ start: outerStart(node), end: node.end }, this.within(draft, []));
  }

  protected override blockValue(draft: Draft, column: number, parent: Draft['kind']): string {
    if (draft.members.length === 0 && draft.kind !== 'scalar')
      return super.blockValue(draft, column, parent);
    const reused = this.reused(draft);
    if (reused) return ` ${reused}`;
    const anchor = anchorText(draft);
    return (anchor && ` ${anchor}`) + super.blockValue(draft, column, parent);
  }

  override flowValue(draft: Draft, margin?: string): string {
    const anchor = anchorText(draft);
    const reused = this.style.json && !this.isLevel(draft, margin) ? undefined : this.reused(draft);
    return reused ?? (anchor && `${anchor} `) + super.flowValue(draft, margin);
  }

  /** Whether a JSON value's lines need no shifting to stand at `margin`. */
  private isLevel({ node }: Draft, margin: string | undefined): boolean {
    const closing = node && marginAt(this.text, node.end - 1);
    return closing === undefined || closing === margin;
  }
}

export function spellingOf(text: string, node: YamlNode | undefined): Spelling | undefined {
  if (node?.kind !== 'scalar' || node.properties?.tag) return undefined;
  return { style: node.style, source: text.slice(node.start, node.end), value: node.value };
}
