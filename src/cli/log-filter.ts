// A slip such as `{password: abc,def}` makes a value into a key, which findings quote. Logs lose
// what links lose.
import { countWhile } from '../core/base/collections.ts';
import type { Diagnostic } from '../core/base/finding.ts';
import { stringAt, valueAt } from '../core/base/json.ts';
import { formatPath } from '../core/base/path.ts';
import { applySplices, type Range } from '../core/base/text.ts';
import type { AnalyzedDocument, SourceFile } from '../core/pipeline/analysis.ts';

import { credentialsIn } from '../core/secrets/in-text.ts';
import { isNamedCredential } from '../core/secrets/names.ts';
import { COMMENT, type Omission } from '../core/secrets/omission.ts';
import { findOmissions } from '../core/secrets/omissions.ts';

const MASK = '…';
const WORD = /[\p{L}\d]+/gu;
const QUOTATIONS = /“.*”/s;

/** What our own messages quote about a Secret. */
const OWN_WORDS =
  'apiVersion v1 kind Secret Pod metadata name namespace labels annotations data stringData type immutable key value field items';

const wordsIn = (text: string) => text.match(WORD) ?? [];

function holdsCredential({ path }: Diagnostic, object: AnalyzedDocument | undefined): boolean {
  const value = valueAt(object?.written, path);
  if (value === undefined || typeof value === 'object') return false;
  const key = String(path.at(-1));
  const name =
    (key === 'value' && stringAt(object?.written, [...path.slice(0, -1), 'name'])) || key;
  return isNamedCredential(name, String(value)) || credentialsIn(String(value), name).length > 0;
}

export function createLogFilter(files: readonly SourceFile[]) {
  const texts = new Map(files.map(({ name, text }) => [name, text]));
  const omitted = new Map<string, Omission[]>();
  const [shared, hidden] = [new Set(wordsIn(OWN_WORDS)), new Set<string>()];
  for (const found of findOmissions(files, { secretsOnly: true })) {
    if (!found) continue;
    const { name, text } = found.file;
    const omissions = found.omissions.filter(({ what }) => what !== COMMENT);
    omitted.set(name, omissions);
    for (const word of wordsIn(applySplices(text, found.omissions))) shared.add(word);
    for (const { start, end } of omissions)
      for (const word of wordsIn(text.slice(start, end))) hidden.add(word);
  }

  function isOmitted(file: string, { start, end }: Range): boolean {
    const omissions = omitted.get(file) ?? [];
    const last = omissions[countWhile(omissions, (omission) => omission.start <= end) - 1];
    return last !== undefined && last.end >= start;
  }
  const isShared = (text: string) =>
    /^[\w\s.:/-]+$/.test(text) && wordsIn(text).every((word) => shared.has(word));
  const isHidden = (word: string) => hidden.has(word) && !shared.has(word);

  return {
    finding(diagnostic: Diagnostic, object: AnalyzedDocument | undefined) {
      const { file, range, field, path, message } = diagnostic;
      if (!isOmitted(file, range) && !holdsCredential(diagnostic, object)) {
        const mask = (quoted: string) => (wordsIn(quoted).some(isHidden) ? `“${MASK}”` : quoted);
        return { field, message: message.replaceAll(/“.*?”/gs, mask) };
      }
      const typed = texts.get(file)?.slice(range.start, range.end) ?? '';
      const safePath = path.map((key) =>
        typeof key === 'string' && omitted.has(file) && !isShared(key) ? MASK : key,
      );
      // A value may have quotation marks of its own, so a message keeps all its quotations or none.
      const quotations = Array.from(message.matchAll(/“(.*?)”/gs), ([, inner = '']) => inner);
      const isQuotable = quotations.every(isShared) && !/[“”]/.test(typed);
      const unquoted = isQuotable ? message : message.replace(QUOTATIONS, `“${MASK}”`);
      const bare = typed.replaceAll(/^["']|["']$/g, '');
      return {
        field: safePath.includes(MASK) ? formatPath(safePath) : field,
        message: isShared(bare)
          ? unquoted
          : unquoted.replaceAll(/\S*[^\s.,]/g, (word) => (word === bare ? MASK : word)),
      };
    },

    /** That of a document which cannot be read is a guess, and may be a line of a value. */
    identity({ apiVersion, kind, namespace, name }: AnalyzedDocument) {
      const mask = (text: string) => (wordsIn(text).some(isHidden) ? MASK : text);
      return {
        apiVersion: mask(apiVersion),
        kind: mask(kind),
        namespace: mask(namespace),
        name: mask(name),
      };
    },
  };
}
