// A Secret in a template is not YAML yet, so it is read line by line. As ever, only what is known to be safe stays.
import type { Range } from '../base/text.ts';
import type { Actions } from './actions.ts';
import { isSafeKey, isSafeMetadata, PUBLIC_FIELDS } from './secret-parts.ts';

const LINE =
  /^(?!---\s*$|[ \t]*#)(?<margin> *)(?:(?<key>["']?[\w./\0-]+["']?):(?!\S) *)?(?<rest>.*?)(?= #|$)/gm;

/** As in `{{ if … }}stringData:{{ else }}data:{{ end }}`. */
const EITHER_SECTION = /^\0+ *(?:(?:stringData|data):[\0 ]*)+$/;

/** Or a choice of them, by actions. */
const ONE_WORD = /^(?:\S*|x(?: ?\w+ ?x)+)$/;

interface Line {
  key: string;
  /** With `x` for each action. */
  value: string;
  hasOnlyActions: boolean;
  /** The keys that it is under, and then its own. At most two. */
  section: string;
  subsection: string;
  depth: 0 | 1 | 2;
}

function isPublic({ key, value, hasOnlyActions, section, subsection, depth }: Line): boolean {
  if (section !== 'metadata')
    return (
      PUBLIC_FIELDS.has(section) && (key ? depth === 0 && ONE_WORD.test(value) : hasOnlyActions)
    );
  if (/^(?:name|namespace|generateName)$/.test(subsection))
    return key ? depth === 1 : hasOnlyActions;
  if (!/^(?:|labels|annotations)$/.test(subsection)) return false;
  return (
    hasOnlyActions || (depth === 2 && key !== '' && isSafeMetadata(subsection, key, value, false))
  );
}

const bare = (masked: string) => masked.trim().replaceAll(/["']/g, '').replaceAll(/\0+/g, 'x');

/** The stretches of a Secret's template that its values may come from. */
export function* privateRanges(
  { text, masked }: Actions,
  part: Range,
): Generator<Range & { key: string }> {
  let [section, subsection, keyMargin, isAdrift] = ['', '', Infinity, false];
  for (const { index, 0: whole, groups = {} } of masked
    .slice(part.start, part.end)
    .matchAll(LINE)) {
    const { margin = '', rest = '' } = groups;
    const [key, value] = [bare(groups.key ?? ''), bare(rest)];
    if (EITHER_SECTION.test(whole)) {
      [section, subsection, keyMargin] = ['data', '', Infinity];
      continue;
    }
    if (key && !margin) [section, subsection, keyMargin] = [key, '', Infinity];
    else if (key && margin.length <= keyMargin) [subsection, keyMargin] = [key, margin.length];
    const depth = margin ? (margin.length === keyMargin ? 1 : 2) : 0;
    const isData = section === 'data' || section === 'stringData';
    isAdrift ||= !isData && !/^(?:|metadata)$/.test(section) && !PUBLIC_FIELDS.has(section);

    const end = part.start + index + whole.length;
    const start = end - whole.length + margin.length;
    const assigns = /^\{\{-?\s*\$\w+ :?=/.test(text.slice(start, end));
    const hasOnlyActions = !/[^\0\s"']/.test(rest);
    if (!assigns && isPublic({ key, value, hasOnlyActions, section, subsection, depth })) continue;
    const keepsKey = !isAdrift && (isData ? depth < 2 && isSafeKey(key) : key !== '');
    if (keepsKey && /^(?:[|>][+-]?\d?|\{\})$/.test(value)) continue;
    yield { start: keepsKey ? end - rest.length : start, end, key: isData ? subsection : '' };
  }
}
