// Seeded YAML for comparing and fuzzing the reader and the editor.
import fc from 'fast-check';

const TOKENS =
  `a b web nginx:1.27 y n Yes NO on Off yEs true False ~ null Null nULL 0 -0 +1 12 0644 0o644 089 0x1F 0X1f 0b101
   -0b1 1_000 1__ _1 1e3 1E-3 1.0 1.10 .5 5. -.5 +.5e1 1e999 1e21 12:30 1:2:3 2024-01-02 2024-01-02T03:04:05Z
   9007199254740993 9223372036854775807 9223372036854775808 -9223372036854775809 18446744073709551616
   0.1e-7 123456789.123 = a#b a:b -a ?a :a a- é 日本 😀 $(VAR) a\\n http://x/y?z=1&w 100m 1Gi __proto__
   a,b a] it's a"b 0x 0o8 1e . .. +`.split(/\s+/);

const FRAGMENTS = [
  ...String.raw`- : ? , [ ] { } # & * ! | > ' " % @ \ ... &a *a &b *b << <<: !!str !!int !!float !!bool !!null
    !!binary !!map !!seq !!set !!merge !!timestamp !x |- |+ >- >+ |2 >1- \n \x41 \u00e9 \/ \" '' .inf .nan {} []`.split(
    /\s+/,
  ),
  ...'\n\n\r  \t`\u00a0\u0085\u2028\ufeff\x07\x7f'.split(''),
  ...'\n |\n  |\n    |\r\n|  |: |: |- |? | #'.split('|'),
];

const word = fc.constantFrom(...TOKENS);
const fragment = fc.oneof(word, fc.constantFrom(...FRAGMENTS), fc.constantFrom(...FRAGMENTS));

/** Text made of YAML's own punctuation and of words that it reads in surprising ways. */
export const soup = fc.array(fragment, { maxLength: 12 }).map((parts) => parts.join(''));

/** Makes choices from a list of numbers, so that fast-check can shrink what is built from them. */
class Writer {
  private readonly choices: number[];
  private readonly withAliases: boolean;
  private readonly anchors: { name: string; isMap: boolean }[] = [];
  private named = 0;

  constructor(choices: number[], withAliases: boolean) {
    this.choices = choices.toReversed();
    this.withAliases = withAliases;
  }

  below(limit: number): number {
    return (this.choices.pop() ?? 0) % limit;
  }

  pick(...options: string[]): string {
    return options[this.below(options.length)] ?? '';
  }

  comment(): string {
    return this.below(5) === 4 ? ` # note${this.named++}` : '';
  }

  keys(): string[] {
    const keys = Array.from({ length: 1 + this.below(4) }, () =>
      this.pick('a', 'b', 'c', 'name', '"d"', "'e f'", 'x.io/y', '__proto__', '1'),
    );
    return [...new Set(keys)];
  }

  scalar(inFlow: boolean): string {
    const token = this.pick(...TOKENS);
    const style = this.below(5);
    if (style === 3) return `'${token.replaceAll("'", "''")}'`;
    return style === 4 || (inFlow && /[,?\]]|^:/.test(token)) ? JSON.stringify(token) : token;
  }

  flow(column: number, depth: number): string {
    const shape = depth > 3 ? 0 : this.below(4);
    if (shape < 2) return this.scalar(true);
    const [open, close] = shape === 2 ? '[]' : '{}';
    if (this.below(4) === 0) return `${open}${close}`;
    const members = this.keys().map(
      (key) => (shape === 2 ? '' : `${key}: `) + this.flow(column + 2, depth + 1),
    );
    const margin = `\n${' '.repeat(column)}`;
    const pad = this.pick('', ' ');
    if (this.below(3) < 2) return open + pad + members.join(', ') + pad + close;
    const lines = members.map((member, index) => {
      const comma = index < members.length - 1 ? ',' : this.pick('', ',');
      return `${margin}  ${member}${comma}${this.comment()}`;
    });
    return open + lines.join('') + margin + close;
  }

  /** What follows a colon or dash in `column`. */
  value(column: number, depth: number, inList: boolean): string {
    const sharing = this.withAliases ? this.below(6) : 0;
    const alias = sharing === 5 ? this.anchors[this.below(this.anchors.length || 1)] : undefined;
    if (alias) return ` *${alias.name}${this.comment()}`;
    const name = sharing === 4 ? `a${this.named++}` : '';
    const shape = depth > 3 ? this.below(4) : this.below(9);
    const text = this.unshared(shape, column, depth, inList, name !== '');
    if (name) this.anchors.push({ name, isMap: shape >= 7 });
    return (name && ` &${name}`) + text;
  }

  unshared(
    shape: number,
    column: number,
    depth: number,
    inList: boolean,
    anchored: boolean,
  ): string {
    const inner = column + 2 + 2 * this.below(2);
    const margin = `\n${' '.repeat(inner)}`;
    if (shape === 0) return ` ${this.scalar(false)}${this.comment()}`;
    if (shape === 1)
      return this.pick(
        ` ${this.scalar(false)}`,
        '',
        ` one${margin}two`,
        ` "one${margin}two"`,
        `${margin}below`,
        ' !!str 1',
      );
    if (shape === 2) return ` ${this.flow(inner, depth)}${this.comment()}`;
    if (shape === 3) {
      const lines = this.pick('one', `one${margin}two`, `one\n${margin}  two${margin}# three`);
      return ` ${this.pick('|', '|-', '>', '>-', '|+')}${this.comment()}${margin}${lines}`;
    }
    const isList = shape < 7;
    if (inList && !anchored && this.below(4) < 3)
      return ' '.repeat(inner - column - 1) + this.block(isList, inner, depth + 1);
    const at = isList && !inList && this.below(2) ? column : inner;
    return `${this.comment()}\n${' '.repeat(at)}${this.block(isList, at, depth + 1)}`;
  }

  block(isList: boolean, column: number, depth: number): string {
    const margin = `\n${' '.repeat(column)}`;
    const members = this.keys().map((key, index) => {
      const before =
        index === 0
          ? ''
          : this.pick(
              margin,
              margin,
              margin,
              `\n${margin}`,
              `${margin}# note${this.named++}${margin}`,
            );
      const base =
        !isList && this.below(4) === 3 ? this.anchors.findLast(({ isMap }) => isMap) : undefined;
      return (
        before +
        (base
          ? `<<: *${base.name}`
          : (isList ? '-' : `${key}:`) + this.value(column, depth, isList))
      );
    });
    return members.join('');
  }
}

const choices = fc.array(fc.noBias(fc.nat(9999)), { maxLength: 250, size: 'max' });

/** A well-formed map in a mix of styles. Its comments are `# note0`, `# note1` and so on. */
export function styledMap(withAliases: boolean): fc.Arbitrary<string> {
  return choices.map((numbers) => new Writer(numbers, withAliases).block(false, 0, 0));
}

/** The ways in which people save a file. */
export function asSaved(yaml: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const start = fc.constantFrom('', '\ufeff', '---\n', '# top\n');
  return fc
    .tuple(start, yaml, fc.constantFrom('\n', '', '\n# end\n'), fc.constantFrom('\n', '\r\n'))
    .map(([before, text, after, lineEnd]) => (before + text + after).replaceAll('\n', lineEnd));
}

/** A few slips of the hand. */
export function damaged(text: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const slip = fc.tuple(fc.noBias(fc.nat(9999)), fc.nat(2), fc.oneof(fragment, fc.constant('')));
  return fc.tuple(text, fc.array(slip, { minLength: 1, maxLength: 2 })).map(([original, slips]) => {
    const chars = Array.from(original);
    for (const [at, removed, added] of slips) chars.splice(at % (chars.length + 1), removed, added);
    return chars.join('');
  });
}
