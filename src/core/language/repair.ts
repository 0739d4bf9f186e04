/* Makes half-typed YAML readable, for finding the way to the cursor. Nothing here reaches the user's text. */

const QUOTED_OR_COMMENT = /(?<!\w)(?:"(?:[^"\\\n]|\\.)*"|'[^'\n]*')|(?<!\S)#.*/g;

/** The quote and brackets that a text leaves open, innermost first, as the characters that close them. */
export function closersOf(text: string): string {
  const bare = text.replaceAll(QUOTED_OR_COMMENT, '');
  const open: string[] = [];
  for (const [bracket] of bare.matchAll(/[[\]{}]/g)) {
    if (bracket === '[' || bracket === '{') open.push(bracket === '[' ? ']' : '}');
    else open.pop();
  }
  const quote = /(?<!\w)["']/.exec(bare.slice(bare.lastIndexOf('\n') + 1))?.[0] ?? '';
  return quote + open.reverse().join('');
}

const LINE = /^( *)((?:- +|-$)*)((?:[^\s"'[{#][^#]*?|"[^"]*"|'[^']*'):(?= |$))?(.*)$/;
/** A value that is whole by itself, and needs no anchor from another line. */
const isWhole = (value: string) =>
  !closersOf(value) && !/^\s*[*&!%@`]|^\s*[^\s"'[{][^#]*:( |$)/.test(value);

/**
 * Only the lines of block YAML that fit where they stand, with unfinished values left out. The line
 * that holds `keep` always stays.
 */
export function soundLines(text: string, keep: string): string {
  const kept: string[] = [];
  /** The columns at which a line may go on with a map or a list. */
  let levels: { column: number; isList: boolean }[] = [];
  let opensBlock = true;
  for (const line of text.replace(/^\ufeff/, '').split(/\r\n?|\n/)) {
    const [, indent = '', dashes = '', key = '', value = ''] = LINE.exec(line) ?? [];
    const [column, isList, isKept] = [indent.length, dashes !== '', line.includes(keep)];
    const innermost = levels.at(-1)?.column ?? -1;
    const begins = opensBlock && (column > innermost || (isList && column === innermost));
    const goesOn = levels.findLastIndex((one) => one.column === column && one.isList === isList);
    if (!isKept && (!(key || dashes) || (!begins && goesOn < 0))) continue;

    if (!begins) levels = levels.slice(0, goesOn);
    levels.push({ column, isList });
    if (isList && key) levels.push({ column: column + dashes.length, isList: false });
    const written = isKept || isWhole(value) ? value : ' ~';
    opensBlock = /^\s*(#|$)/.test(value) || /^\s*&\S+\s*$/.test(value);
    kept.push(indent + dashes + key + (opensBlock ? '' : written));
  }
  return kept.join('\n');
}
