import { bytesOfBase64 } from '../../base/base64.ts';
import type { Properties, Scalar } from '../node.ts';
import { AMPERSAND, BANG, GAP, is, TYPED_START } from './chars.ts';
import type { Reader } from './reader.ts';
import { fitsInt64, fromFloat, parseInteger, resolvePlain } from './resolve.ts';
import { FORM, type Id } from './tape.ts';

const NAME = /[&*][\w-]+(?=[ \t\r\n\x85\u2028\u2029?:,\]}%@`])/y;
const TAG = /!<[\w;/?:@&=+$,.!~*'()[\]%-]+>|![\w;/?:@&=+$,.!~*'()[\]%-]*/y;
const STANDARD = 'tag:yaml.org,2002:';

/** Reads the name of an anchor or alias. */
export function readName(r: Reader): string {
  const token = r.peek(NAME);
  if (token === undefined) {
    const sign = r.text.charAt(r.pos);
    const what = sign === '*' ? 'an alias' : 'an anchor';
    r.fail(
      `${sign} starts ${what}, whose name has only letters, digits, - and _. If this is text, put it in quotes.`,
    );
  }
  r.pos += token.length;
  return token.slice(1);
}

const NOT_A_TAG = '! starts a tag, and this is not one. If this is text, put it in quotes.';

/** Reads a tag as it is spelled, with its % escapes undone. */
export function scanTag(r: Reader): string {
  const start = r.pos;
  const token = r.peek(TAG) ?? '';
  r.pos += token.length;
  try {
    if (is(r.code, GAP) && !/^![\w-]*!$/.test(token)) return decodeURIComponent(token);
  } catch {
    // A broken % escape is reported like any other malformed tag.
  }
  return r.fail(NOT_A_TAG, start);
}

/** Standard tags come back as `!!name`, however they were spelled. */
function readTag(r: Reader): string {
  const start = r.pos;
  const token = scanTag(r);
  // A `!name!` prefix needs a %TAG directive, which kubectl cannot read.
  if (/^![\w-]+!/.test(r.text.slice(start, r.pos))) r.fail(NOT_A_TAG, start);
  const tag = r.text[start + 1] === '<' ? token.slice(2, -1) : token.replace(/^!!/, STANDARD);
  return tag.startsWith(STANDARD) ? `!!${tag.slice(STANDARD.length)}` : tag.replace(/^!!/, '! ');
}

export function atProperty(r: Reader): boolean {
  return r.code === AMPERSAND || r.code === BANG;
}

/** Reads one anchor or tag, and adds it to those before it. */
export function readProperty(r: Reader, before: Properties | undefined): Properties {
  const start = r.pos;
  const read: Properties = { start, end: start, anchor: undefined, tag: undefined };
  if (r.code === BANG) read.tag = readTag(r);
  else {
    read.anchor = { name: readName(r), start, end: r.pos, isUsed: false };
    (r.anchors ??= new Map()).set(read.anchor.name, { anchor: read.anchor, node: undefined });
  }
  read.end = r.pos;
  r.blockAllowed = false;
  return joinProperties(r, before, read);
}

export function joinProperties(r: Reader, a: Properties | undefined, b: Properties): Properties {
  if (!a) return b;
  if ((a.anchor && b.anchor) || (a.tag && b.tag)) {
    r.fail('A value takes one anchor and one tag at most.', b.start, b.end);
  }
  return { start: a.start, end: b.end, anchor: a.anchor ?? b.anchor, tag: a.tag ?? b.tag };
}

function giveProperties(r: Reader, node: Id, properties: Properties): void {
  const { tape } = r;
  const { anchor, tag, start } = properties;
  if (tape.form(node) === FORM.alias) r.fail('An alias cannot have an anchor or a tag.', start);
  (tape.properties ??= new Map()).set(node, properties);
  // The value may itself hold a later anchor of the same name.
  const anchored = anchor && r.anchors?.get(anchor.name);
  if (anchored && anchored.anchor === anchor) anchored.node = node;
  const text = tape.value(node);
  if (!tag || typeof text !== 'string') return;
  const value = resolveTagged(text, tag);
  if (value === undefined) {
    r.fail(`This value is not a ${tag}. Correct it, or remove the tag.`, start, tape.end(node));
  }
  tape.setValue(node, value);
}

/** Gives a node its anchor and tag, and a scalar its final value. */
export function complete(r: Reader, node: Id, properties: Properties | undefined): Id {
  const { tape } = r;
  if (properties) giveProperties(r, node, properties);
  if (tape.form(node) !== FORM.plain || properties?.tag) return node;
  const text = tape.value(node);
  if (
    typeof text === 'string' &&
    (text.length === 0 || is(r.codes[tape.start(node)], TYPED_START))
  ) {
    tape.setValue(node, resolvePlain(text));
  }
  return node;
}

const TIMESTAMP =
  /^\d{4}-\d\d?-\d\d?(?:[Tt]\d\d?:\d\d?:\d\d?(?:[.,]\d+)?(?:Z|[-+]\d\d:\d\d)| +\d\d?:\d\d?:\d\d?(?:[.,]\d+)?)?$/;

function resolveTagged(text: string, tag: string): Scalar | undefined {
  const value = resolvePlain(text);
  const integer = parseInteger(text);
  switch (tag) {
    case '!!null':
      if (value === null) return value;
      break;
    case '!!bool':
      if (typeof value === 'boolean') return value;
      break;
    case '!!int':
      if (integer !== undefined) return value;
      break;
    case '!!float':
      if (integer !== undefined && !fitsInt64(integer)) break;
      if (typeof value === 'number' || typeof value === 'bigint') return fromFloat(Number(value));
      break;
    case '!!timestamp':
      if (TIMESTAMP.test(text)) return text;
      break;
    case '!!binary': {
      const base64 = text.replace(/[\r\n]/g, '');
      if (base64.length % 4 !== 0 || !/^[A-Za-z\d+/]*={0,2}$/.test(base64)) break;
      return new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytesOfBase64(base64));
    }
    default:
      return text;
  }
  return undefined;
}
