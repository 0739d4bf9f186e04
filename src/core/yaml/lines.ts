export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The end of the line's text, before its LF or CRLF. */
export function lineEnd(text: string, offset: number): number {
  const feed = text.indexOf('\n', offset);
  if (feed < 0) return text.length;
  return feed > offset && text[feed - 1] === '\r' ? feed - 1 : feed;
}

/** Gives new text the line ends that `text` has. */
export function withLineEnds(text: string): (added: string) => string {
  const usesCrlf = text[text.indexOf('\n') - 1] === '\r';
  return (added) => added.replace(/\r?\n/g, usesCrlf ? '\r\n' : '\n');
}
