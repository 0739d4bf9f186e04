import type { Finding } from '../base/finding.ts';
import type { Range } from '../base/text.ts';
import { lineEnd, lineStart } from './lines.ts';
import type { Unreadable } from './parse/reader.ts';

/** An action of Go's template language, as opposed to braces that merely open two maps. */
const TEMPLATE =
  /\{\{-?\s*(?:[.$(]|\/\*|(?:if|else|end|range|with|define|template|include|toYaml|tpl|printf|required|default)\b)/g;
const ODD_SPACE = /^[ \t-]*[\u00a0\u2000-\u200b\u202f\u3000]|:[\u00a0\u2000-\u200b\u202f\u3000]/;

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
  const odd = ODD_SPACE.exec(text.slice(line.start, line.end));
  if (!odd) return error(reason, message, marked);
  const end = line.start + odd.index + odd[0].length;
  const cause = 'This is a non-breaking or other special space, which YAML reads as a letter.';
  return error(reason, `${cause} Replace it with an ordinary space.`, { start: end - 1, end });
}
