import { isObject } from '../../base/json.ts';
import type { Scalar } from '../node.ts';
import type { Draft, Member } from './draft.ts';
import { type Context, spellBlock, spellInline, type Spelling, spellKey } from './spell.ts';

/** A document's habits. */
export interface Style {
  /** Columns from a key to the keys under it. */
  indent: number;
  /** Columns from a key to the dashes under it. */
  listIndent: number;
  /** Columns from a dash to its item. */
  dashWidth: number;
  json: boolean;
  /** Flow collections have no space after `:` and `,`. */
  tight: boolean;
  /** One level of indentation in JSON. */
  jsonIndent: string;
  /** Writes no block scalars, and leaves no empty lines where one could swallow them. */
  cautious: boolean;
}

export const KUBECTL_STYLE: Style = {
  indent: 2,
  listIndent: 0,
  dashWidth: 2,
  json: false,
  tight: false,
  jsonIndent: '  ',
  cautious: false,
};

/** A longer key needs a `?` before it. */
const LONGEST_KEY = 1000;

export const newline = (column: number) => `\n${' '.repeat(column)}`;

function scalarOf({ value }: Draft): Scalar {
  return Array.isArray(value) || isObject(value) ? null : value;
}

/** Writes drafts as new text, with `\n` between lines. */
export class Printer {
  readonly style: Style;

  constructor(style: Style) {
    this.style = style;
  }

  /** How the scalar in this place was written. */
  protected spelling(_draft: Draft, _context: Context): Spelling | undefined {
    return undefined;
  }

  protected get flowContext(): Context {
    return this.style.json ? 'json' : 'flow';
  }

  /** The members of a block collection in `column`. The first line is not indented. */
  members(kind: Draft['kind'], members: readonly Member[], column: number): string {
    let text = '';
    for (const member of members)
      text += (text && newline(column)) + this.member(kind, member, column);
    return text;
  }

  protected member(kind: Draft['kind'], { name, draft }: Member, column: number): string {
    if (kind === 'list') return `-${this.blockValue(draft, column, 'list')}`;
    const key = spellKey(name, 'block');
    const written = key.length > LONGEST_KEY ? `? ${key}${newline(column)}` : key;
    return `${written}:${this.blockValue(draft, column, 'map')}`;
  }

  /** What follows the colon or dash of a member in `column`. */
  protected blockValue(draft: Draft, column: number, parent: Draft['kind']): string {
    const { indent, listIndent } = this.style;
    const dashWidth = this.dashWidth(draft);
    const { kind, members } = draft;
    const gap = parent === 'list' ? ' '.repeat(dashWidth - 1) : ' ';
    if (kind === 'scalar') {
      const isLeftOut = draft.value === null && this.spelling(draft, 'block')?.source === '';
      if (isLeftOut) return '';
      return gap + this.scalar(draft, column, parent === 'list' ? dashWidth : indent);
    }
    if (members.length === 0) return gap + this.flowValue(draft);
    const inner = column + (parent === 'list' ? dashWidth : kind === 'list' ? listIndent : indent);
    const below = parent === 'map' || draft.node?.properties?.anchor !== undefined;
    return (below ? newline(inner) : gap) + this.members(kind, members, inner);
  }

  scalar(draft: Draft, column: number, step: number): string {
    const value = scalarOf(draft);
    const like = this.spelling(draft, 'block');
    if (typeof value === 'string' && !this.style.cautious) {
      const wasBlock = like?.style === 'literal' || like?.style === 'folded';
      const wasEscaped = like?.style === 'double' && String(like.value).includes('\n');
      const asBlock = wasBlock || (value.includes('\n') && !wasEscaped);
      const block =
        asBlock &&
        spellBlock(value, like?.style === 'folded', column, this.blockStep(draft, column) ?? step);
      if (block) return block;
    }
    return spellInline(value, 'block', like);
  }

  protected dashWidth(_draft: Draft): number {
    return this.style.dashWidth;
  }

  /** How far the lines of the block scalar in this place stand from `column`. */
  protected blockStep(_draft: Draft, _column: number): number | undefined {
    return undefined;
  }

  /** With a `margin`, JSON is spread over lines. */
  flowValue(draft: Draft, margin?: string): string {
    const { kind, members } = draft;
    const context = this.flowContext;
    if (kind === 'scalar')
      return spellInline(scalarOf(draft), context, this.spelling(draft, context));
    const [open, close] = kind === 'list' ? '[]' : '{}';
    const spread = margin !== undefined && this.style.json && members.length > 0;
    const inner = spread ? margin + this.style.jsonIndent : undefined;
    const texts = members.map((member) => this.flowMember(kind, member, inner));
    if (!spread) return open + texts.join(this.style.tight ? ',' : ', ') + close;
    return `${open}\n${inner}${texts.join(`,\n${inner}`)}\n${margin}${close}`;
  }

  flowMember(kind: Draft['kind'], { name, merge, draft }: Member, margin?: string): string {
    const value = this.flowValue(draft, margin);
    if (kind === 'list') return value;
    const key = merge ? name : spellKey(name, this.flowContext);
    const mark = key.length > LONGEST_KEY && !this.style.json ? '? ' : '';
    return `${mark}${key}${this.style.tight ? ':' : ': '}${value}`;
  }
}
