import { quote, split } from 'shlex';

/** Quoted text, an escaped character, or one that ends a simple command. */
const SYNTAX =
  /\$'(?:[^'\\]|\\[^])*'|'[^']*'|"(?:[^"\\]|\\[^])*"|\\[^]|\$\([^()]*\)|(?<=\s)\d>|[|&;<>\n]|(?<=\s)#/g;
const EXPANSION = /\$[\w{(]|`/;

export interface ShellWords {
  words: string[];
  /** What follows the first command: a pipe, a redirection or more lines. */
  rest: string;
  /** A shell would have replaced a variable or a command in it. */
  expands: boolean;
}

/** Splits the first command in a text as a POSIX shell would. Nothing if a quote is left open. */
export function splitWords(pasted: string): ShellWords | undefined {
  const text = pasted.replaceAll('\r\n', '\n').replace(/^(?:\s*#.*\n)*\s*(?:[$%>❯]\s+)?/, '');
  let command = '';
  let expandable = '';
  let copied = 0;
  let end = text.length;
  for (const { 0: token, index } of text.matchAll(SYNTAX)) {
    if (!/^[$'"\\]/.test(token)) {
      end = index;
      break;
    }
    const between = text.slice(copied, index);
    copied = index + token.length;
    expandable += between + (/^"|^\$\(/.test(token) ? token.replace(/\\[^]/g, ' ') : ' ');
    command += between + respell(token);
  }
  const tail = text.slice(copied, end);
  try {
    const words = split(command + tail);
    return { words, rest: text.slice(end).trim(), expands: EXPANSION.test(expandable + tail) };
  } catch {
    return undefined;
  }
}

/** shlex splits inside `$(…)`, and keeps the backslash of `\$` inside double quotes. */
function respell(token: string): string {
  if (token.startsWith('$(')) return quote(token);
  return token.startsWith('"')
    ? token.replace(/\\[^]/g, (pair) => pair.replace(/\\(?=[$`])/, ''))
    : token;
}

// oxlint-disable-next-line no-control-regex
const CONTROL = /[\0-\x1f\x7f]/;
const ESCAPED = new RegExp(`${CONTROL.source}|['\\\\!]`, 'g');

/** One shell word. Control characters are spelled out, since a terminal would act on them. */
export function quoteWord(word: string): string {
  // zsh replaces a word that starts with = by a program's path.
  if (!CONTROL.test(word)) return word.startsWith('=') ? `'='${quote(word.slice(1))}` : quote(word);
  const escape = (char: string) => `\\${char.charCodeAt(0).toString(8).padStart(3, '0')}`;
  return `$'${word.replace(ESCAPED, escape)}'`;
}
