// Credentials in any text, such as a script, a settings file, a comment or YAML that does not parse.
import { applySplices, type Splice } from '../../core/base/text.ts';
import { announcesCredential, isStandIn, TELLING } from './telling.ts';

/** JSON inside a string has its quotes escaped. */
const QUOTE = String.raw`\\?["']`;
const QUOTED = String.raw`(?<=")(?:[^"\\\r\n]|\\[^"]){0,4096}|(?<=')[^'\r\n]*`;
const QUOTED_OR_LINE = String.raw`(?:${QUOTE})?(?<value>${QUOTED}|\S.*)`;
const QUOTED_OR_WORD = String.raw`(?:${QUOTE})?(?<value>${QUOTED}|[^\s"']+)`;

const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{0,200}(?:${TELLING}|_key(?=\W{1,80}(?:value\W{1,8})?[\w+/=-]{20})))`;

const anyCase = (source: string, flags = '') => new RegExp(source, `dgi${flags}`);

/** Each finds a credential as its group `value`. A group `name` must announce it. */
const PATTERNS = [
  /PRIVATE KEY(?: BLOCK)?-----\s+(?<value>[^]*?)(?=\s{0,80}-----END|$)/dg,
  /PRIVATE KEY-----(?<value>\\n[^"]*)/dg,
  /:\/\/[^\s/:@]{0,200}:(?!\d+[?#]\w+=)(?<value>[^\s/]{1,200})@/dg,
  /:\/\/[\w.-]{0,200}:(?!\d+[/?#])(?<value>[\w+=/-]{1,200})@/dg,
  /\w:(?<value>[^\s:]{1,200})@tcp\(/dg,
  /\b(?:mysql|mariadb)\w{0,8} (?:.{0,200}? )?-p["']?(?<value>[^\s"']+)/dg,
  /\bredis-cli (?:.{0,200}? )?-a ["']?(?<value>[^\s"']+)/dg,
  /\bcurl (?:.{0,200}? )?(?:-u|--user) ["']?[^\s:]{1,80}:(?<value>[^\s"']+)/dg,
  /^[ \t]{0,80}(?:requirepass|masterauth) ["']?(?<value>[^\s"']+)/dgm,
  /\b(?:Bearer|Basic) (?<value>(?![A-Z]?[a-z]+\b)[\w.~+/=-]{8,})/dg,
  /\b(?<value>AKIA[A-Z\d]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|[rs]k_(?:live|test)_|whsec_|AIza)[\w-]{8,})/dg,
  /(?<![\w-])(?<value>eyJ[\w-]{10,}\.eyJ[\w.-]+)/dg,
  /hooks\.slack\.com\/services\/(?<value>[\w/]+)/dg,
  anyCase(String.raw`<${NAME}>(?<value>[^<]{1,4096})</`),
  anyCase(String.raw`name\W{1,8}${NAME}\W{1,80}value(?:${QUOTE})?: *${QUOTED_OR_LINE}`),
  anyCase(String.raw`${NAME}: [|>][+-]?\r?\n(?<value>(?<indent> +)\S.*(?:\r?\n\k<indent>.*)*)`),
  anyCase(
    String.raw`${NAME}(?:${QUOTE})?(?::[ \t]+(?![|>][+-]?\r?\n)|:(?=${QUOTE})|[ \t]{1,40}=[ \t]*)${QUOTED_OR_LINE}`,
  ),
  // A value alone on the next line.
  anyCase(
    String.raw`^(?<margin> {0,80})${NAME}:\r?\n\k<margin> {1,80}["']?(?<value>[^\s"'#:[{-][^\s"']{0,4096})(?<!:)["']?$`,
    'm',
  ),
  anyCase(String.raw`${NAME}=${QUOTED_OR_WORD}`),
  anyCase(String.raw`--[\w-]{0,40}${TELLING} +(?!-)${QUOTED_OR_WORD}`),
];

/** A value that stays may run on into other settings. Only its end is searched again, to keep time linear. */
const SEARCHED_AGAIN = 1000;

function redactMatches(text: string, pattern: RegExp): string {
  const splices: Splice[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const { index, indices, groups } = match;
    const [start, end] = indices?.groups?.value ?? [0, 0];
    const value = text.slice(start, end);
    if (isStandIn(value) || (groups?.name && !announcesCredential(groups.name, value))) {
      pattern.lastIndex = Math.max(index + 1, start, end - SEARCHED_AGAIN);
    } else {
      splices.push({ start, end, text: value.replaceAll(/\S.*/g, 'REDACTED') });
    }
  }
  return applySplices(text, splices);
}

/** The text with `REDACTED` for each credential. Lines and their indentation stay. */
export const redact = (text: string) => PATTERNS.reduce(redactMatches, text);
