// A slip such as `{password: abc,def}` makes a value into a key, which findings quote. Logs lose
// what links lose.
import { textToBase64 } from '../core/base/base64.ts';
import { countWhile } from '../core/base/collections.ts';
import type { Diagnostic } from '../core/base/finding.ts';
import { stringAt, valueAt } from '../core/base/json.ts';
import { formatPath } from '../core/base/path.ts';
import { applySplices, type Range } from '../core/base/text.ts';
import { classify } from '../core/files/classify.ts';
import type { AnalyzedDocument, SourceFile } from '../core/pipeline/analysis.ts';
import { PLAIN } from '../core/render/object.ts';
import { credentialsIn } from '../core/secrets/in-text.ts';
import { isNamedCredential } from '../core/secrets/names.ts';
import { COMMENT, type Omission } from '../core/secrets/omission.ts';
import { findOmissions, type SecretContext } from '../core/secrets/omissions.ts';

const MASK = '…';
const WORD = /[\p{L}\d]+/gu;

/** What our own messages quote about a Secret. */
const OWN_WORDS =
  'apiVersion v1 kind Secret Pod metadata name namespace labels annotations data stringData type immutable key value field items';

const wordsIn = (text: string) => text.match(WORD) ?? [];

function holdsCredential({ path }: Loggable, object: AnalyzedDocument | undefined): boolean {
  const value = valueAt(object?.written, path);
  if (value === undefined || typeof value === 'object') return false;
  const key = String(path.at(-1));
  const name =
    (key === 'value' && stringAt(object?.written, [...path.slice(0, -1), 'name'])) || key;
  return isNamedCredential(name, String(value)) || credentialsIn(String(value), name).length > 0;
}

/** Says whether a quotation has only words of `text`, or our own. */
function createVocabulary(text: string) {
  const words = new Set(wordsIn(`${OWN_WORDS} ${text}`));
  return (quoted: string) =>
    /^[\w\s.:/-]*$/.test(quoted) && wordsIn(quoted).every((word) => words.has(word));
}

/** For each range of a file, what may be quoted about it. Nothing if a link would show all of it. */
function createGuards(file: SourceFile, all: readonly Omission[]) {
  const omissions = all.filter(({ what }) => what !== COMMENT);
  let isShared: ReturnType<typeof createVocabulary> | undefined;
  return ({ start, end }: Range) => {
    const last = omissions[countWhile(omissions, (omission) => omission.start <= end) - 1];
    if (!last || last.end < start) return undefined;
    return (quoted: string) =>
      (isShared ??= createVocabulary(applySplices(file.text, all)))(quoted);
  };
}

/** Shorter ones would be found in any message. */
const SHORTEST_SECRET = 4;
/** With the mark of a quotation that was cut short. */
const PRINTED_WORD = /[\p{L}\d]+…?/gu;

/** A template can print a value into any message, far from where it is written, as `fail` does. */
function createScrubber(found: readonly { file: SourceFile; omissions: readonly Omission[] }[]) {
  const values = found
    .flatMap(({ file, omissions }) =>
      omissions
        .filter(({ what }) => what !== COMMENT)
        .map(({ start, end }) => file.text.slice(start, end).replace(/^(["'])(.*)\1$/s, '$2')),
    )
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .flatMap((value) => [value, textToBase64(value)])
    .sort((a, b) => b.length - a.length);
  const shared = new Set(
    found.flatMap(({ file, omissions }) => wordsIn(applySplices(file.text, omissions))),
  );
  const isTelling = (word: string) => word.length >= SHORTEST_SECRET && !shared.has(word);
  const [whole, words] = [values.filter(isTelling), new Set(values.flatMap(wordsIn))];
  const isSecret = (word: string) =>
    word.endsWith('…')
      ? [...words].some((one) => one.startsWith(word.slice(0, -1)))
      : words.has(word);
  const withoutWords = (text: string) =>
    text.replaceAll(PRINTED_WORD, (word) => (isTelling(word) && isSecret(word) ? MASK : word));
  // Outside their quotations, our own sentences may share a word with a Secret by chance.
  return (text: string, isOurs = false) =>
    whole
      .reduce((rest, value) => rest.replaceAll(value, MASK), text)
      .replace(isOurs ? /“.*”/s : /.*/s, withoutWords);
}

type Loggable = Pick<Diagnostic, 'file' | 'range' | 'reason' | 'field' | 'path' | 'message'>;

export function createLogFilter(files: readonly SourceFile[], context: SecretContext = {}) {
  const texts = new Map(files.map(({ name, text }) => [name, text]));
  const guards = new Map<string, ReturnType<typeof createGuards>>();
  const found = [...findOmissions(files, { ...context, secretsOnly: true })].flatMap(
    (one) => one ?? [],
  );
  for (const { file, omissions } of found) guards.set(file.name, createGuards(file, omissions));
  // The text in a template is as often its own message, such as that of `required`.
  const isTemplate = ({ name }: SourceFile) =>
    /^(template|helper)$/.test(classify(files).get(name)?.role ?? '');
  let scrubber: ReturnType<typeof createScrubber> | undefined;
  const scrub = (text: string, isOurs?: boolean) => {
    scrubber ??= createScrubber(
      found.filter(({ file, omissions }) => omissions.length > 0 && !isTemplate(file)),
    );
    return scrubber(text, isOurs);
  };

  function guarded(diagnostic: Loggable, object: AnalyzedDocument | undefined) {
    const { file, range, field, path, message } = diagnostic;
    const guard = guards.get(file)?.(range);
    if (!guard && !holdsCredential(diagnostic, object)) return { field, message };
    const isShared = guard ?? createVocabulary('');
    const typed = texts.get(file)?.slice(range.start, range.end) ?? '';
    const safePath = path.map((key) =>
      typeof key === 'string' && guard && !guard(key) ? MASK : key,
    );
    // A value may have quotation marks of its own, so a message keeps all its quotations or none.
    const quotations = Array.from(message.matchAll(/“(.*?)”/gs), ([, inner = '']) => inner);
    const isQuotable = quotations.every(isShared) && !/[“”]/.test(typed);
    const unquoted = isQuotable ? message : message.replace(/“.*”/s, `“${MASK}”`);
    const bare = typed.replaceAll(/^["']|["']$/g, '');
    const masked = (word: string) => (word === bare && !isShared(bare) ? MASK : word);
    return {
      field: safePath.includes(MASK) ? formatPath(safePath) : field,
      message: unquoted.replaceAll(/\S*[^\s.,]/g, masked),
    };
  }

  return {
    /** One with no object is about a target as a whole. */
    finding(diagnostic: Loggable, object?: AnalyzedDocument) {
      const { field, message } = guarded(diagnostic, object);
      return object?.target === PLAIN.id
        ? { field, message }
        : {
            field: scrub(field, true),
            message: scrub(message, !diagnostic.reason.startsWith('Template')),
          };
    },

    /** That of a damaged document may be made of the lines of a value. */
    identity({ target, file, range, apiVersion, kind, namespace, name }: AnalyzedDocument) {
      const inside = { start: range.start + 1, end: range.end - 1 };
      const guard = target ? undefined : guards.get(file)?.(inside);
      const safe = (text: string) => (guard?.(text) === false ? '' : text);
      return {
        apiVersion: safe(apiVersion),
        kind: safe(kind),
        namespace: safe(namespace),
        name: safe(name),
      };
    },
  };
}
