// A random word stays out whatever it is called, unless it is plainly a digest or names something.
import { HINT, wordsOf } from './names.ts';
import { omit, type Omission } from './omission.ts';
import { looksGenerated, looksRandom } from './random.ts';

const WORD = /[\w+/-]{8,}(?:={1,2}(?![\w=]))?/g;
const UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

const PUBLIC = new RegExp(
  [
    /-----BEGIN (?:CERTIFICATE|[A-Z ]{0,8}PUBLIC KEY|AGE ENCRYPTED)[A-Z ]*-----(?:[\w\s+/=]|\\n)*/,
    /\b(?:ssh-\w+|ecdsa-sha2-\w+) AAAA[\w+/=]+|\bage1\w{58}\b/,
    /\bdata:image\/[\w+]+;base64,[\w+/=]+/,
    /\bENC\[AES256_GCM,[\w+/=:,]+/,
    /\bsha\d+-[\w+/]{43,}/,
    /\barn:aws[\w:/.-]+|\/dev\/disk\/[\w/:.-]+|\/subscriptions\/[\w-]+/,
    // A dashboard of Grafana's.
    /\buid\W{1,6}[\w-]+|\/d\/[\w-]+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

/** `web-7d9f8b6c5d-x2k4p`, `subnet-0a1b2c3d4e5f67890` */
const GENERATED_NAME =
  /^[a-z][a-z\d]{0,9}(?:[-/](?:[a-z\d]{1,10}|0[\da-f]{16}))+$|^pvc?-[\da-f-]{36}$/;
const NAME_FIELD =
  /^(?:names?|namespace|image|repository|tag|hosts?|hostname|handle|bucket|[a-z]*ids?)$/;

/** Among the few words before it, these say that hexadecimal digits are a digest or a commit. */
const DIGEST =
  /^(?:sha|md|(?:check|sha)?sum|hash|digest|etag|(?:finger|thumb)print|commits?|rev|revision|ref|version|release|build|tag|image|git|checkout|blob|tree|archive|raw|githubusercontent|gist)$/;
const IDENTIFIER = /^(?:[a-z]*ids?|tenant|subscription|cluster|volume|handle)$/;
const SENSITIVE = new RegExp(`${HINT}|session|role`, 'i');
const CONTEXT = 80;

function isSecretWord(word: string, before: string, after: string): boolean {
  const isUuid = UUID.test(word);
  if (!isUuid && !looksRandom(word)) return false;
  const isHost = /^[a-z\d-]+$/.test(word) && /^(?:\.[a-z\d-]+){2}/.test(after);
  if (isHost || (GENERATED_NAME.test(word) && !isUuid) || word.startsWith('pvc-')) return false;
  const words = wordsOf(before.replaceAll('/', ' ')).slice(-6);
  if (SENSITIVE.test(words.slice(-2).join())) return true;
  if (isUuid) return !IDENTIFIER.test(words.at(-1) ?? '');
  const isHex = !looksRandom(word.replaceAll(/\bg?[\da-f]{7,}\b/gi, ''));
  return !(
    isHex &&
    (/[\w/]@$/.test(before) || [...words, ...wordsOf(word)].some((one) => DIGEST.test(one)))
  );
}

/** As in a `caBundle`. */
const isEncodedCertificate = (word: string) =>
  /^LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t[a-zA-Z\d+/]*={0,2}$/.test(word) &&
  word.length % 4 === 0 &&
  !atob(word).includes('PRIVATE');

/** The parts of a path are judged one by one, and base64 as a whole. */
function partsOf(word: string, followsHost: boolean): RegExpStringIterator<RegExpExecArray> {
  const isBase64 = /[+=]/.test(word) || (word.length > 100 && !word.includes('-'));
  const isPath = !isBase64 && (followsHost || /(?:^|\/)[a-z][a-z_-]+(?:\/|$)/.test(word));
  return word.matchAll(isPath ? /[^/]+/g : /.+/g);
}

/** A field such as `nodeName` or `image` holds a name. A variable may hold anything. */
function holdsName(name: string, text: string): boolean {
  const words = wordsOf(name);
  if (words.slice(-2).join() === 'public,key') return true;
  const isField =
    name !== name.toUpperCase() && !SENSITIVE.test(words.at(-1) === 'name' ? '' : name);
  return isField && NAME_FIELD.test(words.at(-1) ?? '') && /^[a-z\d._:/@-]+$/.test(text);
}

/** `name` is what the text is the value of. */
export function randomWordsIn(whole: string, name: string): Omission[] {
  if (whole.length < 8 || holdsName(name, whole)) return [];
  const text = whole.replaceAll(PUBLIC, (known) => ' '.repeat(known.length));
  const found: Omission[] = [];
  const add = (start: number, { length }: string) =>
    found.push(omit({ start, end: start + length }, name || 'Random word'));
  const before = (start: number) =>
    `${name} ${text.slice(Math.max(0, start - CONTEXT), start)}`.replace(/^[^]*\n/, '');

  for (const { index, 0: written } of text.matchAll(WORD)) {
    // A letter after a backslash, and two digits after a percent sign, belong to an escape.
    const word = written.slice({ '\\': 1, '%': 2 }[text.charAt(index - 1)] ?? 0);
    if ((!looksRandom(word) && !UUID.test(word)) || isEncodedCertificate(word)) continue;
    for (const { index: offset, 0: part } of partsOf(word, /[.:]/.test(text.charAt(index - 1)))) {
      const start = index + written.length - word.length + offset;
      const after = text.slice(start + part.length, start + part.length + CONTEXT);
      if (isSecretWord(part, before(start), after)) add(start, part);
    }
  }
  for (const { index, 0: word } of text.matchAll(/[^\s"'=]{10,}/g)) {
    if (!/^-|[\\/{[(]|%0\d/.test(word) && looksGenerated(word)) add(index, word);
  }
  return found;
}
