// Credentials in any text, such as a script, a settings file, a comment or YAML that does not parse.
import { LEFT_OUT } from './left-out.ts';
import { HINT, isNamedCredential, isStandIn } from './names.ts';
import { disjoint, omit, type Omission, trimmed } from './omission.ts';
import { randomWordsIn } from './random-words.ts';

const raw = String.raw;

/** JSON inside a string has its quotes escaped. */
const QUOTE = raw`\\?["']`;
const QUOTED = raw`(?<=")(?:[^"\\\r\n]|\\[^"]){0,4096}|(?<=')[^'\r\n]*`;
const LINE = raw`(?:${QUOTE})?(?<value>${QUOTED}|\S.*)`;
const WORD = raw`(?:${QUOTE})?(?<value>${QUOTED}|[^\s"']+)`;
const NAME = raw`(?<![\w.-])(?=[\w.-]{0,100}?(?:${HINT}))(?<name>[\w.-]{1,200})`;
/** Between two words of a command, on a line or in a list. */
const GAP = raw`["']?(?: +(?:\\\r?\n *)?|, *|\r?\n *- +)`;

const exact = (source: string) => new RegExp(source, 'dgm');
const anyCase = (source: string) => new RegExp(source, 'dgim');
const option = (programs: string, flag: string) =>
  exact(raw`\b(?:${programs})\b(?:[^\n|;&]|\\\r?\n|\n *-){0,300}?[\s"'](?:${flag})${WORD}`);

/** Each finds a credential as its group `value`. A group `name` must give it away. */
const PATTERNS: Readonly<Record<string, readonly RegExp[]>> = {
  'Private key': [
    /PRIVATE KEY(?: BLOCK)?-----\s+(?<value>[^]*?)(?=\s{0,80}-----END|$)/dg,
    /PRIVATE KEY-----(?<value>\\n[^"]*)/dg,
  ],
  'Password in an address': [
    /:\/\/[^\s/:]{0,200}:(?!\d+[?#]\w+=)(?<value>[^\s/]{1,200})@/dg,
    /:\/\/[\w.-]{0,200}:(?!\d+[/?#])(?<value>[\w+=/-]{1,200})@/dg,
    /\b(?:https?|nats|rediss?|wss?):\/\/(?!git@)(?<value>[^\s/:@]{1,200})(?::(?:x-oauth-basic)?)?@/dg,
    /\w:(?<value>[^\s:]{1,200})@(?:tcp|unix)\(/dg,
    /(?:oracle:\w+:|sqlplus (?:-\w+ )*)\w+\/(?<value>[^\s@]{1,200})@/dg,
    /^[\w.*-]{1,200}:(?:\d{4,5}|\*):[\w*-]+:[\w*-]+:(?<value>\S+)$/dgm,
  ],
  'Password in a command': [
    option(raw`mysql\w*|mariadb\w*|7za?`, '-p'),
    option(raw`(?:redis|valkey|keydb)(?:-cli|-benchmark)?`, `-a${GAP}`),
    option(raw`sshpass|mongo\w*|cqlsh|cypher-shell|(?<=\w )login|rabbitmqadmin`, `-p${GAP}`),
    option(raw`sqlcmd|bcp|mosquitto_\w+|ipmitool|zip`, `-P${GAP}`),
    option(raw`ldap\w+`, `-w${GAP}`),
    option('curl', raw`-\w{0,5}u${GAP}["']?[^\s:]{1,80}:`),
    exact(raw`--user(?:${GAP}|=)["']?[a-z][^\s:]{0,80}:(?!\d+\b)${WORD}`),
    option('smbclient|rpcclient', raw`-U${GAP}["']?[^\s%]{1,80}%`),
    exact(raw`\b(?:vault (?:login|operator unseal)|redis-cli .{0,80}AUTH) (?!-)${WORD}`),
    option('openssl', raw`(?:pass:|-k${GAP})`),
    option('htpasswd', raw`-\w*b\w* (?:-\w+ )*(?:\S*[./]\S+ )?\S+ `),
    option('rabbitmqctl', raw`(?:add_user|change_password) \S+ `),
    exact(raw`--from-literal(?<=secret\W[^]{0,600})[= ]["']?[\w.-]+=${WORD}`),
    option('mc', raw`(?:alias set|config host add) \S+ \S+ \S+ `),
    exact(raw`\becho (?:-n )?["']?(?:\w+:)?(?<value>[^\s"']+)["']? *\|.{0,80}(?:passw|base64$)`),
  ],
  Password: [
    anyCase(raw`\b(?:IDENTIFIED (?:WITH \w+ )?(?:BY|AS)|PASSWORD)(?: | ?\()(?=${QUOTE}\S)${WORD}`),
    exact(raw`\bIDENTIFIED BY (?!PASSWORD|RANDOM)(?<value>[^\s"';]+)`),
    exact(raw`^[ \t]{0,80}(?:requirepass|masterauth|sentinel auth-pass \S+|stats auth) ${WORD}`),
    exact(raw`^ {0,80}user \S+ on .{0,80}?>(?<value>\S+)`),
    exact(raw`\buser_\w+=(?=")${WORD}`),
    exact(raw`\blogin \S+\s+password ${WORD}`),
    exact(raw`(?<value>\$(?:2[aby]|apr1|argon2\w+|[156y])\$[\w$./=,+-]{16,}|\{S?SHA\}[\w+/=]+)`),
  ],
  Token: [
    /[?&](?:key|sig|signature|X-Amz-Signature)=(?<value>[\w%+/=-]{6,})/dg,
    /\bAuthorization\W{1,4}(?:Bearer|Basic) (?<value>[\w.~+/=-]+)/dg,
    /\b(?:Bearer|Basic) (?<value>(?![A-Z]?[a-z]+\b)[\w.~+/=-]{8,})/dg,
    /\b(?<value>A[KS]IA[A-Z\d]{16}|(?:gh[pousr]_|github_pat_|glpat-|xox[abp]-|[rs]k_(?:live|test)_|whsec_|AIza)[\w-]{8,})/dg,
    /(?<![\w-])(?<value>eyJ[\w-]{10,}\.eyJ[\w.-]+)/dg,
    /hooks\.slack\.com\/services\/(?<value>[\w/]+)/dg,
  ],
  Setting: [
    anyCase(raw`<${NAME}>(?:<!\[CDATA\[)?(?<value>[^<]{1,4096}?)(?:\]\]>)?</`),
    anyCase(raw`(?:name|key)\W{1,8}${NAME}(?:\W{1,80}|</name>\s*<)value(?:${QUOTE})?[:=] *${LINE}`),
    anyCase(raw`<name>${NAME}</name>\s*<value>(?<value>[^<]{1,4096})`),
    anyCase(raw`${NAME}: [|>][+-]?\r?\n(?<value>(?<indent> +)\S.*(?:\r?\n\k<indent>.*)*)`),
    anyCase(
      raw`${NAME}(?:${QUOTE}\]?)?(?::[ \t]+(?![|>][+-]?\r?\n)|:(?=${QUOTE})|[ \t]{1,40}:?=>?(?!=)[ \t]*|(?<=['"]), *(?=['"][^'"]+['"] *\)))${LINE}`,
    ),
    // A value alone on the next line.
    anyCase(
      raw`^(?<margin> {0,80})${NAME}:\r?\n\k<margin> {1,80}["']?(?<value>[^\s"'#:[{-][^\s"']{0,4096})(?<!:)["']?$`,
    ),
    anyCase(raw`${NAME}=(?!=)${WORD}`),
    anyCase(raw`(?<![^\s"'[])(?=-)${NAME}${GAP}(?!["']?[-|<>&\\])${WORD}`),
    anyCase(raw`(?:\bset|_header) (?:\S{1,80}:)?${NAME} (?!=|Bearer|Basic)${WORD}`),
    anyCase(raw`^ {0,80}${NAME}:(?<value>[^\s:/"']+)$`),
    // As in the settings of Fluent Bit, nginx or a Dockerfile.
    anyCase(
      raw`^[ \t]{0,80}(?:ENV |set \$|user \S+ )?(?=\w+[_.-]|passw|\w+pw\b)${NAME}[ \t]+["']?(?<value>[^\s"'=:{][^\s"']*)["']?;?\r?$`,
    ),
  ],
};

/** A value that stays may run on into other settings. Only its end is searched again, to keep time linear. */
const SEARCHED_AGAIN = 1000;

function addMatches(found: Omission[], text: string, pattern: RegExp, what: string): void {
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [start, last] = match.indices?.groups?.value ?? [0, 0];
    // In `-H "Token: abc" URL`, the quote before the name ends the value.
    const quote = /["']/.exec(text.charAt(match.index - 1))?.[0];
    const isOpen = quote && !text.slice(match.index, start).includes(quote);
    const closing = isOpen ? text.slice(start, last).search(`\\\\?${quote}`) : -1;
    const end = closing < 0 ? last : start + closing;
    const [name, value] = [match.groups?.name, text.slice(start, end).trimEnd()];
    const isCredential = name ? isNamedCredential(name, value) : !isStandIn(value);
    if (isCredential && !value.startsWith(LEFT_OUT))
      found.push(omit(trimmed(text, { start, end }), name ?? what));
    else pattern.lastIndex = Math.max(match.index + 1, start, end - SEARCHED_AGAIN);
  }
}

const SEARCHES = Object.entries(PATTERNS).flatMap(([what, patterns]) =>
  patterns.map((pattern) => ({ what, pattern })),
);

/** Most keys and values are such, and no pattern matches one. */
const PLAIN_WORD = /^(?:(?!glpat|xox|hooks\.)[a-z\d./-]*|[a-z][A-Za-z\d]*)$/;

/** Those that a name or a well-known form gives away. */
export function namedCredentialsIn(text: string): Omission[] {
  const found: Omission[] = [];
  if (PLAIN_WORD.test(text)) return found;
  for (const { what, pattern } of SEARCHES) addMatches(found, text, pattern, what);
  return found;
}

/** `name` is what the text is the value of. */
export const credentialsIn = (text: string, name = ''): Omission[] =>
  disjoint([...namedCredentialsIn(text), ...randomWordsIn(text, name)]);
