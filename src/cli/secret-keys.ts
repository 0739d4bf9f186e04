import type { Diagnostic } from '../core/base/finding.ts';
import { keysOf } from '../core/base/json.ts';
import { memoByObject } from '../core/base/memo.ts';
import { quoted } from '../core/base/wording.ts';
import type { AnalyzedDocument } from '../core/pipeline/analysis.ts';

// A slip such as `{password:abc}` or `PASSWORD=a: b` makes a Secret's value part of a key.

const masked = (key: string) => key.replace(/(?<=\S[:=\s]).+/s, '…');

const maskedQuotes = memoByObject(({ written }: AnalyzedDocument) => {
  const keys = [written, written?.metadata, written?.data, written?.stringData].flatMap(keysOf);
  const spellings = keys.flatMap((key) => [key, key.trim()]);
  return new Map(spellings.map((key) => [quoted(key), quoted(masked(key))]));
});

/** A finding's field and message, without what may be a value in the keys of a Secret. */
export function loggable(
  { field, message, path }: Diagnostic,
  object: AnalyzedDocument | undefined,
) {
  if (object?.kind !== 'Secret') return { field, message };
  return {
    field: path.map(String).reduce((text, key) => text.split(key).join(masked(key)), field),
    message: message.replace(/“.*?”/gs, (quote) => maskedQuotes(object).get(quote) ?? quote),
  };
}
