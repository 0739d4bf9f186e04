// What a name says about its value, and which values only stand for a credential.
import { memoByText } from '../base/memo.ts';
import { LEFT_OUT } from './left-out.ts';
import { looksRandom } from './random.ts';

const oneOf = (words: string) => new RegExp(`^(?:${words.trim().replaceAll(/\s+/g, '|')})$`);

/** Every name that tells has one of these in it. */
export const HINT =
  'pass|pw|secret|token|cred|auth|key|salt|pepper|psk|pin|cookie|_pat|encrypt|community';

const PASSWORD = oneOf(`[a-z]*pass(word|wd|phrase|code)s? pass pwd? psk
  (admin|bind|db|key|mysql|pg|require|root|smtp|ssh|store|user)(pass|pwd?) masterauth salt pepper`);
const TOKEN = oneOf('[a-z]*(secret|token)s? credentials? creds authorization');
const KEY_USE = `access account admin api app application auth client consumer cookie deploy
  encrypt(ion)? fernet gossip hmac integration jwt licen[cs]e master preshared private secret
  service session shared signing ssh unseal write algolia anthropic datadog mailchimp mailgun
  (new)?relic openai pagerduty paypal postmark sendgrid stripe twilio`;
const USED_KEY = new RegExp(`${oneOf(KEY_USE).source.slice(0, -1)}keys?$`);
const OTHER_KEY =
  /(?<!CACHE|LABEL|OBJECT|PARTITION|PRIMARY|PUBLIC|ROUTING|S3|SORT|TAINT|TOPOLOGY)_KEY$/;
const WEAK = oneOf('auth pin cookie pat encrypt community');

/** After the telling word, these make it a setting about the credential. */
const ABOUT = oneOf(`age algorithm annotations? attribute audiences? auth(entication)? backend cache
  claim class command complexity config count create days dir(ectory)? disabled? domain duration
  enabled? encoding encryption endpoint env expir[a-z]* field files?(name|path)? format from
  generat[a-z]* header hours interval issuer keys? kind labels? length life(time)? limit
  location login manager max method min minutes mode mount names? namespace override path pattern
  period policy port prefix prompt property provider ref regex required? reset rotation scheme
  scopes? seconds selector size source stdin store strategy suffix template timeout ttl type ur[il] validity var(iable)? version volumes?`);
const QUALIFIER = oneOf(`\\d+ admin b(ase)?64 base data dev hash new old prod(uction)? root staging
  string test value`);
/** Before it, these make it a switch or a reference. */
const SWITCH = oneOf(`allow ask automount create disable enable existing generate has max min no
  prompt show skip use without`);
const NOT_A_PASSWORD = /(proxy|cgi|grpc|uwsgi)_pass$|^(OLD)?PWD$/;
/** A `…Secret` of these kinds is the value itself. Others tend to name a Secret. */
const SECRET_VALUE = oneOf(`api app client consumer cookie hmac jwt key oauth session shared signing
  token webhook`);
const SECRET_NAME = oneOf('ca certs? certificate config env pull ssl tls');

/** `DB_PASSWORD`, `dbPassword` and `--db-password` are all `db password`. */
export const wordsOf = (name: string) =>
  (name.slice(name.lastIndexOf('/') + 1).match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []).map(
    (word) => word.toLowerCase(),
  );

/** `sure`: any value is a credential. `likely`: one that is not plain words is. */
type Telling = 'sure' | 'likely' | undefined;

function tellingOfSecret(name: string, before = ''): Telling {
  if (SECRET_NAME.test(before) || name.includes('/')) return undefined;
  return SECRET_VALUE.test(before) || name === name.toUpperCase() ? 'sure' : 'likely';
}

const HINTED = new RegExp(HINT, 'i');

const tellingOf = memoByText((name): Telling => {
  const words = wordsOf(name);
  if (NOT_A_PASSWORD.test(name) || SWITCH.test(words[0] ?? '') || words.includes('existing'))
    return undefined;
  const isKey = (word: string, at: number) =>
    USED_KEY.test(word) || (/^keys?$/.test(word) && USED_KEY.test(words[at - 1] + word));
  const at = words.findLastIndex(
    (word, index) => PASSWORD.test(word) || TOKEN.test(word) || isKey(word, index),
  );
  const [word = '', ...after] = words.slice(at);
  if (at < 0) {
    if (/^(key,data|erlang,cookie|rediscli,auth)$/.test(words.slice(-2).join())) return 'sure';
    return WEAK.test(word) || OTHER_KEY.test(name) ? 'likely' : undefined;
  }
  if (after.some((other) => ABOUT.test(other))) return undefined;
  if (/^(ids?|user|username)$/.test(after.at(-1) ?? '')) return 'likely';
  if (PASSWORD.test(word)) return 'sure';
  if (!after.every((other) => QUALIFIER.test(other))) return 'likely';
  return /^secrets?$/.test(word) ? tellingOfSecret(name, words[at - 1]) : 'sure';
});

export const isTellingName = (name: string) => HINTED.test(name) && tellingOf(name) === 'sure';

/** Variables or templates with text joined on, as in `$(PREFIX)-abc`. A path or a next setting is not. */
const PARTLY_WRITTEN = /^(?:(?:\$\(\w+\)|\$\{\w+\}|\{\{[^{}]*\}\})[-.:=+@!#%*^~?]*){1,8}\w/;

const STAND_INS = [
  /^([01]?|true|false|yes|no|on|off|null|nil|none|REDACTED|<.*>|\*+|%\(?\w*\)?s|ENC\[AES256_GCM,.*\])$/i,
  // A variable or a template, unless it has a default.
  new RegExp(String.raw`^[\\$]?\$([A-Z_][A-Z\d_]*|\d|[a-z_]*(${HINT})[a-z_]*)[;,)]?$`),
  /^(:?\\?\$+(__\w+)?[({](?!\w+:?[-=][^$}])|\{[{%]|`)/,
  // A path, or a place in a vault. A password can start with a slash too.
  /^(\.{1,2}|~|\/(app|certs?|config|data|dev|etc|home|mnt|opt|root|run|secrets?|srv|tmp|usr|var|vault))\/\S+$/,
  /^\/\S+\.[a-z]{3,4}$|^(\/[a-z_-]+){2,}\/?$|^(arn:aws|vault:|ref\+\w+:|op:\/\/|file:|env:)/,
  // Code, and the rest of a command after a prompt.
  /^[a-z_][\w.]*[[(]($|["'].*|.*[\])][;,]?$)|^\s+[&;|]/i,
  /^(password|secret|token|api_?key)[)},]|^[a-z_]+(\.[a-z_]+)+\(/i,
  /^(args|cfg|conf(ig)?|data|env|local|opt(ion)?s|os|params|process|req(uest)?|self|settings|this|var)\.[a-z_.]+[;,)]?$/i,
];

export function isStandIn(written: string): boolean {
  const value = written.replace(/^(Bearer|Basic|token) /i, '');
  if (value === LEFT_OUT) return true;
  return !PARTLY_WRITTEN.test(value) && STAND_INS.some((pattern) => pattern.test(value));
}

const PLAIN_WORD =
  /^([a-z]*|\d{1,4}[a-z]?|[a-z]\d{1,2}[a-z]?|(oauth|sha|md|auth|x|base|pkcs|ec)\d+)$/i;

/** Such as `basic`, `db-tls` or `orders.v2`, which is how people write names and modes. */
export const isWordy = (value: string) =>
  value.split(/[-_.,\s]+|=(?=.)/).every((word) => PLAIN_WORD.test(word)) && !looksRandom(value);

/** Whether a name gives its value away as a password, token or key. */
export function isNamedCredential(name: string, value: string): boolean {
  const telling = HINTED.test(name) ? tellingOf(name) : undefined;
  const isCount = /tokens$/i.test(name) && /^\d+$/.test(value);
  if (!telling || isCount || isStandIn(value)) return false;
  // The name of a Secret mostly has a hyphen.
  if (/(^|\.)secret$/.test(name) && /^\w+$/.test(value)) return true;
  return telling === 'sure' || !(isWordy(value) || /^\w+:\/\/|\s/.test(value));
}
