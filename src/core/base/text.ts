/** UTF-16 offsets into a text; `end` is exclusive. */
export interface Range {
  start: number;
  end: number;
}

/** Replaces a range with `text`. */
export interface Splice extends Range {
  text: string;
}

export function shift<R extends Range>(range: R, by: number): R {
  return { ...range, start: range.start + by, end: range.end + by };
}

/** The splices do not overlap, and all their offsets refer to `text` as given. */
export function applySplices(text: string, splices: readonly Splice[]): string {
  let result = '';
  let copied = 0;
  for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return result + text.slice(copied);
}

const utf8 = new TextEncoder();

/** The server measures strings in UTF-8 bytes. */
export function byteLength(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? utf8.encode(text).length : text.length;
}

const strictUtf8 = /* @__PURE__ */ new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

/** Nothing if the bytes are not UTF-8. A byte-order mark stays. */
export function textOfUtf8(bytes: Uint8Array): string | undefined {
  try {
    return strictUtf8.decode(bytes);
  } catch {
    return undefined;
  }
}

/** A copy that shares no memory with the text that this one was cut from. */
export const detached = (text: string) => [text.slice(0, 1), text.slice(1)].join('');

/** By the code of their characters, which is the same on every machine. */
export const compareText = (a: string, b: string) => (a < b ? -1 : Number(a > b));
