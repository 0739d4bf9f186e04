// Credentials in any text, such as a script, a settings file, a comment or YAML that does not parse.
import { applySplices } from '../../core/base/text.ts';

/** How the name of a password, token or key ends. */
const TELLING = String.raw`(?:pass(?:word|wd|phrase)|(?<![a-z])pass|(?:require|db)pass|pwd|secret|token|credentials?|authorization|(?:api|access|account|app|encryption|licen[cs]e|master|private|secret|signing)[_.-]?key(?:_base)?|key-data)(?:[_.-]?(?:\d|hash|value))?`;

const TELLING_NAME = new RegExp(`${TELLING}$`, 'i');

/** These name a Secret, and do not hold its value. */
const NAMES_A_SECRET = /(\/.{0,63}|(existing|pull|tls|cert)[_.-]?)secret$/i;

/** What stands for a value that is kept elsewhere: a switch, a variable, a template, a path or code. */
const STAND_IN =
  /^([01]?|true|false|null|\$[A-Z_][A-Z\d_]*|(\$[({]|\{\{).*|<.*>|\/[a-z\d_./-]+|[a-z.]+[[(]|REDACTED)$/s;

export const isTellingName = (name: string) =>
  TELLING_NAME.test(name) && !NAMES_A_SECRET.test(name);

export const isStandIn = (value: string) => STAND_IN.test(value);

/** JSON inside a string has its quotes escaped. */
const QUOTE = String.raw`\\?["']`;
const QUOTED = String.raw`(?<=")(?:[^"\\\r\n]|\\[^"]){0,4096}|(?<=')[^'\r\n]*`;
const QUOTED_OR_LINE = String.raw`(?:${QUOTE})?(?<value>${QUOTED}|\S.*)`;
const QUOTED_OR_WORD = String.raw`(?:${QUOTE})?(?<value>${QUOTED}|[^\s"']+)`;

const anyCase = (source: string) => new RegExp(source, 'dgi');

/** Each finds a credential as its group `value`. */
const PATTERNS = [
  /PRIVATE KEY(?: BLOCK)?-----\s+(?<value>[^]*?)(?=\s{0,80}-----END|$)/dg,
  /PRIVATE KEY-----(?<value>\\n[^"]*)/dg,
  /:\/\/[^\s/:@]{0,200}:(?<value>[^\s/]{1,200})@/dg,
  /\b(?:Bearer|Basic) (?<value>(?![a-z]+\b)[\w.~+/=-]{8,})/dg,
  /\b(?<value>AKIA[A-Z\d]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|sk_live_|AIza)[\w-]{8,})/dg,
  /(?<![\w-])(?<value>eyJ[\w-]{10,}\.eyJ[\w.-]+)/dg,
  /hooks\.slack\.com\/services\/(?<value>[\w/]+)/dg,
  anyCase(
    String.raw`name\W{1,8}[\w.-]{0,80}${TELLING}\W{1,80}value(?:${QUOTE})?: *${QUOTED_OR_LINE}`,
  ),
  anyCase(
    String.raw`${TELLING}(?:${QUOTE})?(?::[ \t]+|:(?=${QUOTE})|[ \t]{1,40}=[ \t]*)${QUOTED_OR_LINE}`,
  ),
  anyCase(String.raw`(?:${TELLING}=|--[\w-]{0,40}${TELLING} +(?!-))${QUOTED_OR_WORD}`),
];

function redactMatches(text: string, pattern: RegExp): string {
  const splices = [...text.matchAll(pattern)].flatMap(({ indices }) => {
    const [start, end] = indices?.groups?.value ?? [0, 0];
    const value = text.slice(start, end);
    return isStandIn(value) ? [] : { start, end, text: value.replaceAll(/\S.*/g, 'REDACTED') };
  });
  return applySplices(text, splices);
}

/** The text with `REDACTED` for each credential. Lines and their indentation stay. */
export const redact = (text: string) => PATTERNS.reduce(redactMatches, text);
