import { type ASTNode, Environment, ParseError } from '@marcbachmann/cel-js';
import { memoByText } from '../../base/memo.ts';

export type Parsed =
  | { tree: ASTNode }
  /** `isCertain` if the server's parser refuses it too. */
  | { tree?: undefined; isCertain: boolean };

const parser = new Environment({ enableOptionalTypes: true, limits: { maxAstNodes: 2000 } });

const TEXT = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\/\/.*/.source;
const OPENS_LIST = /(?:^|[^\w\s)\]}"']|\bin)\s*\[/.source;
const GAPS = new RegExp(
  `${TEXT}|(\\?)(?<=(?:[,{]|${OPENS_LIST})\\s*\\?)|(?<![\\w)\\]])(\\.)(?=\\d)`,
  'g',
);

const escapeBytes = (text: string) =>
  text.replace(/\P{ASCII}/gu, (character) => encodeURIComponent(character).replaceAll('%', '\\x'));

/**
 * The library misreads `b'é'`, and reads neither `.5` nor the `?` of an optional item, as in `[?a]`
 * and `{?k: v}`. That `?` becomes `-!`, which has no meaning in CEL.
 */
function bridgeGaps(source: string): string {
  return source.replace(GAPS, (text, question, point, offset: number) => {
    if (question) return '-!';
    if (point) return '0.';
    return /b/i.test(source.charAt(offset - 1)) ? escapeBytes(text) : text;
  });
}

/** The expression after the `?` of an optional item or key. */
export function optionalPart(node: ASTNode): ASTNode | undefined {
  return node.op === '-_' && node.args.op === '!_' ? node.args.args : undefined;
}

/** Valid CEL that the library may not read: raw strings, message literals, rooted names, `[,]`. */
const RARE_SYNTAX = /\b(?:r|rb|br)["']|\w\s*\{|(?:^|[^\w\s)\]"'])\s*\.[a-z_]|[[{]\s*,|prototype|`/i;
const MAX_LENGTH = 100_000;

export const parse = memoByText((source): Parsed => {
  if (source.length > MAX_LENGTH) return { isCertain: false };
  try {
    return { tree: parser.parse(bridgeGaps(source)).ast };
  } catch (error) {
    if (error instanceof RangeError || error instanceof URIError) return { isCertain: false };
    if (!(error instanceof ParseError)) throw error;
    const code = source.replace(new RegExp(TEXT, 'g'), '""');
    return { isCertain: error.code !== 'limit_exceeded' && !RARE_SYNTAX.test(code) };
  }
});
