import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js';
import { memoByText } from '../../base/memo.ts';
import { Box, type Value } from './value.ts';

export type Parsed =
  | { tree: ASTNode }
  /** `isCertain` if the server's parser refuses it too. */
  | { tree?: undefined; isCertain: boolean };

const parser = new Environment({ enableOptionalTypes: true, limits: { maxAstNodes: 2000 } });

const TEXT = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*/.source;
const OPENS_LIST = /(?:^|[^\w\s)\]}"']|\bin)\s*\[/.source;
const DOUBLE_SIGN = /!\s*!|-(?<![\w)\]}"']\s*-)\s*-/.source;
const GAPS = new RegExp(
  `${TEXT}|(${DOUBLE_SIGN})|(\\?)(?<=(?:[,{]|${OPENS_LIST})\\s*\\?)|(?<![\\w)\\]])(\\.)(?=\\d)`,
  'g',
);

const escapeBytes = (text: string) =>
  text.replace(/\P{ASCII}/gu, (character) => encodeURIComponent(character).replaceAll('%', '\\x'));

/**
 * The library misreads `b'é'`, and reads neither `.5` nor the `?` of an optional item, as in `[?a]`
 * and `{?k: v}`. That `?` becomes `-!`, which has no meaning in CEL. The server drops `!!`
 * and `--` unread.
 */
function bridgeGaps(source: string): string {
  return source.replace(GAPS, (text, signs, question, point, offset: number) => {
    if (signs) return ' ';
    if (question) return '-!';
    if (point) return '0.';
    return /b/i.test(source.charAt(offset - 1)) ? escapeBytes(text) : text;
  });
}

/** The expression after the `?` of an optional item or key. */
export function optionalPart(node: ASTNode): ASTNode | undefined {
  return node.op === '-_' && node.args.op === '!_' ? node.args.args : undefined;
}

const PLAIN_TYPES = 'bool bytes double int list map null_type string type uint'.split(' ');

/** What a rule calls each type, as in `type(self) == int`, and what `typeOf` calls it. */
export const TYPE_NAMES = new Map([
  ...PLAIN_TYPES.map((name) => [name, name] as const),
  ['google.protobuf.Timestamp', 'timestamp'],
  ['google.protobuf.Duration', 'duration'],
  ['optional_type', 'optional'],
  ['net.IP', 'ip'],
  ['net.CIDR', 'cidr'],
]);

export function dottedName(node: ASTNode): string {
  if (node.op === '.') return `${dottedName(node.args[0])}.${node.args[1]}`;
  return node.op === 'id' ? node.args : '?';
}

export function literalOf({ args: written }: Extract<ASTNode, { op: 'value' }>): Value {
  const isPlain = typeof written !== 'object' || written === null || written instanceof Uint8Array;
  return isPlain ? written : new Box('uint', written.value);
}

/** A minus is part of its number: the smallest int has no positive counterpart to negate. */
export function negativeOf(operand: ASTNode): bigint | number | undefined {
  const written = operand.op === 'value' && operand.args;
  return typeof written === 'bigint' || typeof written === 'number' ? -written : undefined;
}

/** Valid CEL that the library may not read: raw strings, message literals, rooted names, `[,]`. */
const RARE_SYNTAX = /\b(?:r|rb|br)["']|\w\s*\{|(?:^|[^\w\s)\]"'])\s*\.[a-z_]|[[{]\s*,|prototype|`/i;
const MAX_LENGTH = 100_000;

export const parse = memoByText((source): Parsed => {
  if (source.length > MAX_LENGTH) return { isCertain: false };
  const code = source.replace(new RegExp(TEXT, 'g'), '""');
  // The library lets a call's arguments end with a comma.
  if (/,\s*\)/.test(code) && !RARE_SYNTAX.test(code)) return { isCertain: true };
  try {
    return { tree: parser.parse(bridgeGaps(source)).ast };
  } catch (error) {
    if (error instanceof RangeError || error instanceof URIError) return { isCertain: false };
    if (!(error instanceof ParseError)) throw error;
    return { isCertain: error.code !== 'limit_exceeded' && !RARE_SYNTAX.test(code) };
  }
});
