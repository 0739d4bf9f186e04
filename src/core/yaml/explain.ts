import type { Finding } from '../base/finding.ts';
import type { Range } from '../base/text.ts';
import { lineEnd, lineStart } from './lines.ts';
import { ZERO_WIDTH } from './lookalikes.ts';
import type { Unreadable } from './parse/reader.ts';

/** An action of Go's template language, as opposed to braces that merely open two maps. */
const TEMPLATE =
  /\{\{-?\s*(?:[.$(]|\/\*|(?:if|else|end|range|with|define|template|include|toYaml|tpl|printf|required|default)\b)/g;

/** Characters: enough for a licence header, or for two lines that a person wrote. */
const MOST_SEARCHED = 4096;

/** Each matches the whole of a line that is not indented. */
const SHELL_LINES = [
  [
    /^(?:[$%>❯➜λ]|(?:\(\S+\) )?\[?[\w.-]+@[\w.-]+(?:[: ]\S*)?\]? ?[$#%]|PS [^>\n]*>|[A-Z]:\\[^>\n]*>|(?:ba)?sh-[\d.]+[$#])(?: .*)?$/,
    'a shell prompt',
  ],
  [/^(?:sudo +)?(?:cat|kubectl|k|oc|helm|kustomize|tee) +[^\s:].*$/, 'a shell command'],
  [/^(?:EOF|EOT|END|EOL)$/, 'the end of a shell’s here-document'],
] as const;

const ODD_CHARACTERS = [
  [
    /(?<=^[ \t-]{0,200}|:)[\u00a0\u2000-\u200a\u202f\u3000]/m,
    'This is a non-breaking or other special space, which YAML reads as a letter. Replace it with an ordinary space.',
  ],
  [
    new RegExp(`(?<=(?:^|\\n)[ \\t-]{0,200}|[:"'\\]}] ?)${ZERO_WIDTH.source}`),
    'There is a zero-width space or another invisible character here, which YAML reads as a letter. Remove it.',
  ],
  [
    /(?<=(?:^ {0,200}|[:,-] |[[{]))[“‘„]|(?<=: "[^"\n]{0,200})”(?=\r?$)|(?<=: '[^'\n]{0,200})’(?=\r?$)/m,
    'This is a typographic quote, which YAML reads as a letter. Use a straight one.',
  ],
] as const;

const lineBefore = (text: string, start: number) => lineStart(text, Math.max(start - 1, 0));

function error(reason: string, message: string, range: Range): Finding {
  return { source: 'error', field: '', reason, message, path: [], range };
}

/** The template action that broke the document: on the failing line, or on a line of its own. */
function findTemplate(text: string, line: Range): Range | undefined {
  const failing = text.slice(line.start, line.end);
  const inLine =
    failing.search(/(?:^|[:-] )\s*\{\{/) < 0 ? failing.search(TEMPLATE) : failing.indexOf('{{');
  const start =
    inLine >= 0 ? line.start + inLine : text.slice(0, line.start).search(/(?<=^ {0,8})\{\{-/m);
  if (start < 0) return undefined;
  const close = text.indexOf('}}', start);
  return close < 0 ? undefined : { start, end: Math.min(close + 2, lineEnd(text, start)) };
}

/** What came along from a terminal or a script: on the failing line, or above the first key. */
function explainShell(text: string, failing: Range, reason: string): Finding | undefined {
  const opening =
    /^\ufeff?(?:---|#.*(?!.)|\s)*/.exec(text.slice(0, Math.min(failing.start, MOST_SEARCHED)))?.[0]
      .length ?? 0;
  for (const start of [opening, failing.start, lineBefore(text, failing.start)]) {
    const range = { start, end: lineEnd(text, start) };
    const written = text.slice(start, Math.min(range.end, start + 500)).trimEnd();
    const what = SHELL_LINES.find(([pattern]) => pattern.test(written))?.[1];
    if (!what) continue;
    const removal = { start, end: text.indexOf('\n', start) + 1 || text.length, text: '' };
    const fixes = [{ title: 'Remove this line', safe: false, splices: [removal] }];
    return { ...error(reason, `This is ${what}, not YAML. Remove this line.`, range), fixes };
  }
  return undefined;
}

/** A character that looks like another, or like nothing. Reading often stops a line after it. */
function explainCharacter(text: string, failing: Range, reason: string): Finding | undefined {
  const from = Math.max(lineBefore(text, failing.start), text.startsWith('\ufeff') ? 1 : 0);
  for (const [pattern, message] of ODD_CHARACTERS) {
    const index = text.slice(from, Math.min(failing.end, from + MOST_SEARCHED)).search(pattern);
    if (index >= 0) return error(reason, message, { start: from + index, end: from + index + 1 });
  }
  return undefined;
}

/** Turns the point where reading stopped into a finding, naming causes that the eye misses. */
export function explain(text: string, { message, range, reason }: Unreadable): Finding {
  const start = Math.min(range.start, text.length);
  const marked = { start, end: Math.min(Math.max(range.end, start + 1), text.length) };
  if (reason === 'Limit') return error(reason, message, marked);

  const line = { start: lineStart(text, start), end: lineEnd(text, start) };
  const template = findTemplate(text, line);
  if (template) {
    const cure = 'Render it first, for example with "helm template", or quote it if it is text.';
    return error('HelmTemplate', `This is a template placeholder, not YAML. ${cure}`, template);
  }
  if (text.startsWith('```', line.start)) {
    return error(
      reason,
      'This is a Markdown code fence, not YAML. Remove the lines with ```.',
      line,
    );
  }
  const slashes = /^[ \t]*\/[/*].*/m.exec(text);
  if (slashes && /^\s*[{/]/.test(text)) {
    const range = { start: slashes.index, end: slashes.index + slashes[0].length };
    return error(reason, 'kubectl does not read comments in JSON. Remove this one.', range);
  }
  return (
    explainShell(text, line, reason) ??
    explainCharacter(text, line, reason) ??
    error(reason, message, marked)
  );
}
