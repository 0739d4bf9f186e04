// A slip such as `{password: abc,def}` makes a value into a key, which findings quote. Logs lose
// what links lose.
import type { Diagnostic } from '../../base/finding.ts';
import { countWhile } from '../../base/collections.ts';
import { stringAt, valueAt } from '../../base/json.ts';
import { memoByObject, memoByText } from '../../base/memo.ts';
import { formatPath } from '../../base/path.ts';
import type { Range } from '../../base/text.ts';
import { classify } from '../../files/classify.ts';
import type { AnalyzedDocument, AnalyzedTarget, SourceFile } from '../analysis.ts';
import { treeOf } from '../../render/memory-tree.ts';
import { PLAIN } from '../../render/object.ts';
import { credentialsIn } from '../../secrets/in-text.ts';
import { isNamedCredential } from '../../secrets/names.ts';
import { COMMENT } from '../../secrets/omission.ts';
import { createOmissionFinder, type SecretContext } from '../../secrets/omissions.ts';
import { MASK, scrub, type SearchedFile, sharedWordsOf, wordsIn } from '../../secrets/scrub.ts';

/** What our own messages quote about a Secret. */
const OWN_WORDS = new Set(
  wordsIn(
    'apiVersion v1 kind Secret Pod metadata name namespace labels annotations data stringData type immutable key value field items',
  ),
);

/** These name nothing of an object but its kind, which a report prints anyway. */
const ONLY_ABOUT_KIND = /^(?:SchemaOnly|NoDefinition|TooLargeTo\w+)$/;

function holdsCredential({ path }: Loggable, object: AnalyzedDocument | undefined): boolean {
  const value = valueAt(object?.written, path);
  if (value === undefined || typeof value === 'object') return false;
  const key = String(path.at(-1));
  const name =
    (key === 'value' && stringAt(object?.written, [...path.slice(0, -1), 'name'])) || key;
  return isNamedCredential(name, String(value)) || credentialsIn(String(value), name).length > 0;
}

/** Says whether a text may be quoted. */
type Guard = (quoted: string) => boolean;

/** Lets through our own words, and those that a link would show of a file. */
function vocabularyOf(searched?: SearchedFile): Guard {
  const isShared = (word: string) =>
    OWN_WORDS.has(word) || (searched !== undefined && sharedWordsOf(searched).has(word));
  return (quoted) => /^[\w\s.:/-]*$/.test(quoted) && wordsIn(quoted).every(isShared);
}

const STRICTEST = vocabularyOf();

const valuesOmittedFrom = memoByObject(({ omissions }: SearchedFile) =>
  omissions.filter(({ what }) => what !== COMMENT),
);

/** What may be quoted about a range of a file. Nothing if a link would show all of it. */
function guardAt(searched: SearchedFile, { start, end }: Range): Guard | undefined {
  const omissions = valuesOmittedFrom(searched);
  const last = omissions[countWhile(omissions, (omission) => omission.start <= end) - 1];
  return last && last.end >= start ? vocabularyOf(searched) : undefined;
}

const wordsInNames = memoByObject(
  (files: readonly SourceFile[]) => new Set(files.flatMap(({ name }) => wordsIn(name))),
);

type Loggable = Pick<
  Diagnostic,
  'file' | 'range' | 'reason' | 'field' | 'path' | 'message' | 'target'
>;

function fieldUnder(guard: Guard, { field, path }: Loggable): string {
  const safePath = path.map((key) => (typeof key === 'string' && !guard(key) ? MASK : key));
  return safePath.includes(MASK) ? formatPath(safePath) : field;
}

function messageUnder(guard: Guard, message: string, typed: string): string {
  // A value may have quotation marks of its own, so a message keeps all its quotations or none.
  const quotations = Array.from(message.matchAll(/“(.*?)”/gs), ([, inner = '']) => inner);
  const isQuotable = quotations.every(guard) && !/[“”]/.test(typed);
  const unquoted = isQuotable ? message : message.replace(/“.*”/s, `“${MASK}”`);
  const bare = typed.replaceAll(/^["']|["']$/g, '');
  return unquoted.replaceAll(/\S*[^\s.,]/g, (word) =>
    word === bare && !guard(bare) ? MASK : word,
  );
}

/** A file is searched only once there is something to say that it may bear on. */
export function createLogFilter(
  files: readonly SourceFile[],
  context: SecretContext = {},
  targets: readonly AnalyzedTarget[] = [],
) {
  const tree = treeOf(files);
  let omissionsIn: ReturnType<typeof createOmissionFinder> | undefined;
  const searched = memoByObject((file: SourceFile): SearchedFile => {
    omissionsIn ??= createOmissionFinder(files, { ...context, secretsOnly: true });
    return { file, omissions: omissionsIn(file) };
  });
  function guardIn(name: string, range: Range) {
    const file = tree.read(name);
    return file && guardAt(searched(file), range);
  }

  /** For an unknown target, all that have any. */
  const secretsFor = memoByText((id) => {
    const reads = targets.find(({ target }) => target.id === id)?.reads;
    const mayReachIt = ({ name }: SourceFile) => {
      const { role, folder } = classify(files).get(name) ?? {};
      // The text in a template is as often its own message, such as that of `required`.
      if (role === 'template' || role === 'helper') return false;
      const isOfChart = folder !== undefined && /^(?:values|chart-|subchart)/.test(role ?? '');
      return !isOfChart || !reads || reads.has(name);
    };
    return files
      .filter(mayReachIt)
      .map(searched)
      .filter(({ omissions }) => omissions.length > 0);
  });

  /** A link shows the names of all files, and what is not left out of the one that a finding is in. */
  function isShownWith({ file: name }: Loggable, word: string): boolean {
    const file = tree.read(name);
    return wordsInNames(files).has(word) || (!!file && sharedWordsOf(searched(file)).has(word));
  }

  function guarded(diagnostic: Loggable, object: AnalyzedDocument | undefined) {
    const { file, range, field, message } = diagnostic;
    const typed = tree.read(file)?.text.slice(range.start, range.end) ?? '';
    const strictest = messageUnder(STRICTEST, message, typed);
    const isHarmless = strictest === message && fieldUnder(STRICTEST, diagnostic) === field;
    const guard = isHarmless ? undefined : guardIn(file, range);
    if (guard)
      return { field: fieldUnder(guard, diagnostic), message: messageUnder(guard, message, typed) };
    return { field, message: holdsCredential(diagnostic, object) ? strictest : message };
  }

  return {
    /** One with no object is about a target as a whole. */
    finding(diagnostic: Loggable, object?: AnalyzedDocument) {
      const { reason, target = object?.target ?? '' } = diagnostic;
      const { field, message } = guarded(diagnostic, object);
      if (object?.target === PLAIN.id || ONLY_ABOUT_KIND.test(reason)) return { field, message };
      // Other charts' values cannot get into it, but may show that a word is a common one.
      const isShown = (word: string) => isShownWith(diagnostic, word);
      const scrubbed = (text: string, isOurs: boolean) =>
        scrub(text, secretsFor(target), isOurs, isShown) === text
          ? text
          : scrub(text, secretsFor(''), isOurs, isShown);
      return {
        field: scrubbed(field, true),
        message: scrubbed(message, !reason.startsWith('Template')),
      };
    },

    /** That of a damaged document may be made of the lines of a value. */
    identity({ target, file, range, apiVersion, kind, namespace, name }: AnalyzedDocument) {
      const inside = { start: range.start + 1, end: range.end - 1 };
      const guard = target ? undefined : guardIn(file, inside);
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
