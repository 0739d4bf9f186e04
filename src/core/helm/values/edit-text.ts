import type { Intent } from '../../base/intent.ts';
import { isEmpty } from '../../base/json.ts';
import { applySplices } from '../../base/text.ts';
import {
  applyIntents,
  editDocument,
  type EditOptions,
  type EditResult,
  WHOLE_DOCUMENT,
} from '../../yaml/edit.ts';
import { narrow } from '../../yaml/edit/tidy.ts';
import { lineEnd, lineStart, withLineEnds } from '../../yaml/lines.ts';
import { stringify } from '../../yaml/write.ts';
import { readYaml } from '../go/read-yaml.ts';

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
  const [start, end] = [lineStart(edited, root.start), lineEnd(edited, root.end)];
  const kept = edited.slice(start, root.start) + edited.slice(root.end, end).trimStart();
  const emptied =
    edited.slice(0, start) + kept + edited.slice(end).replace(kept ? '' : /^\r?\n/, '');
  return { splices: [narrow(text, { start: 0, end: text.length, text: emptied })] };
}
