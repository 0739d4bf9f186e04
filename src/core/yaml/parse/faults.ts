import type { YamlNode } from '../node.ts';
import { COLON, COMMA, DASH, PERCENT, QUESTION } from './chars.ts';
import type { Reader } from './reader.ts';
import { failUnclosedQuote } from './scalars.ts';

// Where reading stops is often not where the mistake is. These work out the likely cause.

const QUOTE_IT = 'If this is text, put it in quotes.';

function spansLines(r: Reader, node: YamlNode): boolean {
  return r.text.slice(node.start, node.end).includes('\n');
}

/** A quoted value that runs over lines and is followed by more text has swallowed the next quote. */
function checkQuote(r: Reader, last: YamlNode | undefined): void {
  const quoted = last?.style === 'single' || last?.style === 'double';
  if (!last || !quoted || last.end < r.lineStart) return;
  if (spansLines(r, last)) failUnclosedQuote(r, last.start);
  if (last.end !== r.pos || r.code === COLON) return;
  const inner = last.style === 'single' ? "''" : '\\"';
  r.fail(
    `Text follows the closing quote. Quote the whole value, and write ${inner} for a quote inside it.`,
  );
}

export function failToStart(r: Reader): never {
  if (r.code === PERCENT && r.column === 0) {
    r.fail('kubectl does not read % directives. Remove this line.');
  }
  return r.fail(`A value cannot start with ${r.text.charAt(r.pos)}. ${QUOTE_IT}`);
}

/** At a `-`, `?` or `:` where a key or value should be. */
export function failMisplaced(r: Reader): never {
  if (r.code === COLON) r.fail(`This colon has no key before it. ${QUOTE_IT}`);
  if (r.code === QUESTION) failToStart(r);
  return r.fail(
    r.blockAllowed
      ? 'This list item is level with the keys of a map. Put it under the key it belongs to, in line with the other dashes.'
      : `A list cannot start on the line of its key. Move it to the next line. ${QUOTE_IT}`,
  );
}

export function failWithoutColon(r: Reader, start: number): never {
  r.pos = start;
  r.skipLine();
  const line = r.text.slice(start, r.pos).trimEnd();
  const message = /:(?:\s|$)/.test(line)
    ? 'This is not a key that YAML can read: a key stays on one line and has at most 1,024 characters.'
    : line.includes(':')
      ? 'A key needs a space after its colon.'
      : 'Expected "key: value" here. Add the colon, or indent this line if it continues the one above.';
  return r.fail(message, start, start + line.length);
}

/** At a token that follows a complete value without starting the next key or item. */
export function failAfterValue(r: Reader, last: YamlNode): never {
  checkQuote(r, last);
  if (r.blockAllowed) {
    r.fail('This line is not level with any key or dash above it. Correct its indentation.');
  }
  if (r.indicator !== COLON)
    r.fail(`Nothing but a comment can follow a complete value. ${QUOTE_IT}`);
  if (last.start >= r.lineStart) {
    r.fail(
      'A colon and a space cannot stand inside an unquoted value. Put the value in quotes, or start a new line for the key.',
      last.start,
      r.pos + 1,
    );
  }
  const before = r.text.slice(r.text.lastIndexOf('\n', last.start) + 1, last.start);
  if (/^[\s-]*$/.test(before)) failWithoutColon(r, last.start);
  const key = r.pos - r.text.slice(r.lineStart, r.pos).trimStart().length;
  return r.fail(
    'This line is indented under a key that already has a value. Line it up with the keys it belongs with.',
    key,
    r.pos,
  );
}

export function failInFlow(r: Reader, parent: YamlNode): never {
  const [opener, closer] = parent.kind === 'list' ? '[]' : '{}';
  const last =
    parent.kind === 'list'
      ? parent.items.at(-1)
      : parent.kind === 'map'
        ? parent.entries.at(-1)?.node
        : undefined;
  checkQuote(r, last);
  const strayed = last?.style === 'plain' && r.code === COLON && parent.start < r.lineStart;
  if (r.atDocumentEnd() || strayed) {
    r.fail(
      `This ${opener} is never closed, or a comma is missing. End it with ${closer}.`,
      parent.start,
      parent.start + 1,
    );
  }
  if (r.code === COMMA) r.fail('There is no value before this comma. Remove it.', r.pos, r.pos + 1);
  if (r.indicator === DASH)
    r.fail(`Items between ${opener} and ${closer} take commas, not dashes.`);
  return r.fail(`Expected a comma or ${closer} before this. ${QUOTE_IT}`);
}
