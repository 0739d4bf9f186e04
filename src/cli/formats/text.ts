import { someOf } from '../../core/base/wording.ts';
import { printable } from '../printable.ts';
import type { Report } from '../report.ts';

/** One line a problem, in the form that editors and CI logs turn into links. */
export function asText({ diagnostics, documents, summary }: Report): string {
  const lines = diagnostics.map(
    ({ file, start, document, source, hint, reason, field, message, targets }) => {
      const { kind, name } = documents[document] ?? {};
      const object = [kind, name].filter(Boolean).join(' ');
      const where = targets && `in ${someOf(targets)}`;
      const about = [object, source === 'advice' ? reason : field, where]
        .filter(Boolean)
        .join(', ');
      const place = `${file}:${start.line}:${start.column}`;
      return printable(`${place}: ${hint ? 'hint' : source}: ${message}${about && ` (${about})`}`);
    },
  );
  return [...lines, summary].join('\n');
}
