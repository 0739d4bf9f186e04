import type { Intent } from '../../base/intent.ts';
import { isEmpty } from '../../base/json.ts';
import { applySplices, type Range } from '../../base/text.ts';
import {
  applyIntents,
  editDocument,
  type EditOptions,
  type EditResult,
  WHOLE_DOCUMENT,
} from '../../yaml/edit.ts';
import { spliceBetween } from '../../yaml/edit/tidy.ts';
import { lineEnd, lineStart, withLineEnds } from '../../yaml/lines.ts';
import { stringify } from '../../yaml/write.ts';
import { readYaml } from '../go/read-yaml.ts';

/** Takes out the `{}` that an edit leaves, and its line if nothing else is on it. */
function without(text: string, braces: Range): string {
  const [start, end] = [lineStart(text, braces.start), lineEnd(text, braces.end)];
  const kept = text.slice(start, braces.start) + text.slice(braces.end, end).trimStart();
  return (
    text.slice(0, start) + kept + (kept ? text.slice(end) : text.slice(end).replace(/^\r?\n/, ''))
  );
}

/** Unlike a manifest, values may be nothing but comments, before an edit or after it. */
export function editValuesText(
  text: string,
  intents: readonly Intent[],
  options: EditOptions,
): EditResult {
  const { value } = readYaml(text);
  if (value === null) {
    const values = applyIntents({}, intents);
    const added = (/[^\n\ufeff]$/.test(text) ? '\n' : '') + stringify(values);
    const splice = { start: text.length, end: text.length, text: withLineEnds(text)(added) };
    return { splices: isEmpty(values) ? [] : [splice] };
  }
  const result = editDocument(text, WHOLE_DOCUMENT, intents, options);
  if (result.refused || /^\s*\{/.test(text)) return result;
  const edited = applySplices(text, result.splices);
  const root = readYaml(edited);
  if (!isEmpty(root.value) || root.value === null || isEmpty(value)) return result;
  const { earlier } = options;
  const emptied =
    earlier !== undefined && readYaml(earlier).value === null ? earlier : without(edited, root);
  return { splices: [spliceBetween(text, emptied)] };
}
