import type { YamlNode } from '../node.ts';
import {
  AMPERSAND,
  APOSTROPHE,
  BANG,
  COLON,
  DASH,
  GREATER,
  INDICATOR,
  is,
  PIPE,
  QUOTE,
  STAR,
} from './chars.ts';
import { failAfterValue, failToStart } from './faults.ts';
import { readName, scanTag } from './properties.ts';
import type { Reader } from './reader.ts';
import { readBlockScalar, readPlain, readQuoted } from './scalars.ts';

const EMPTY_FLOW = /\[ *\]|\{ *\}/y;

function skipWord(r: Reader, inFlow: boolean): void {
  r.blockAllowed = false;
  if (r.code === BANG) scanTag(r);
  else if (r.code === STAR || r.code === AMPERSAND) readName(r);
  else if (r.code === QUOTE || r.code === APOSTROPHE) readQuoted(r);
  else if (is(r.code, INDICATOR)) failToStart(r);
  else readPlain(r, -1, inFlow);
}

/**
 * kubectl ignores what follows a complete document, but its scanner still takes the next token, and
 * the rest of any line that may hold a key. A malformed token there fails the document.
 */
export function checkRest(r: Reader, root: YamlNode): void {
  const startsLine = r.blockAllowed;
  const mayBeKey = startsLine || (root.style === 'flow' && root.start >= r.lineStart);
  const line = r.lineStart;
  let depth = 0;
  while (!r.atDocumentEnd()) {
    const char = r.text.charAt(r.pos);
    const inFlow = depth > 0;
    if (!inFlow && r.indicator) {
      if (r.blockAllowed || (r.code === COLON && startsLine && r.lineStart === line)) return;
      failAfterValue(r, root);
    }
    if (!inFlow && (r.code === PIPE || r.code === GREATER)) return void readBlockScalar(r, -1);
    if (!inFlow && (',]}'.includes(char) || (startsLine && r.peek(EMPTY_FLOW)))) return;
    if ('[{]},'.includes(char) || (inFlow && ('?:'.includes(char) || r.indicator === DASH))) {
      depth += '[{'.includes(char) ? 1 : ']}'.includes(char) ? -1 : 0;
      r.blockAllowed = false;
      r.pos++;
    } else skipWord(r, inFlow);
    if (!mayBeKey || r.lineStart !== line) return;
    r.skip(depth > 0);
  }
}
