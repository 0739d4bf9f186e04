import { COMMANDS, type Flags } from './flags.ts';

const rowsOf = (flags: Flags) =>
  Object.entries(flags).map(([name, { takes, help }]) => ({
    term: takes ? `--${name} ${takes}` : `--${name}`,
    meaning: help,
  }));

function columns(rows: readonly { term: string; meaning: string }[]): string[] {
  const width = Math.max(...rows.map(({ term }) => term.length));
  const plain = (text: string) => text.replaceAll(/\[(.*?)\]\(.*?\)/g, '$1').replaceAll('`', '');
  return rows.map(({ term, meaning }) => `  ${term.padEnd(width)}  ${plain(meaning)}`);
}

/** For one command, or for all if there is none of that name. */
export function usage(name?: string): string {
  const named = COMMANDS.filter(({ call }) => call.split(' ')[0] === name);
  const commands = named.length > 0 ? named : COMMANDS;
  const calls = commands.map(({ call, does }) => ({
    term: `manifest-designer ${call}`,
    meaning: does,
  }));
  const options = commands.flatMap(({ call, flags, exits = [] }) =>
    flags ? ['', `Options of ${call.split(' ')[0]}:`, ...columns(rowsOf(flags))].concat(exits) : [],
  );
  return ['Usage:', ...columns(calls), ...options].join('\n');
}

/** The manual's table of a command's options. */
export function markdownTable(flags: Flags): string {
  const rows = rowsOf(flags).map(({ term, meaning }) => `| \`${term}\` | ${meaning} |`);
  return ['| Option | Meaning |', '| --- | --- |', ...rows].join('\n');
}
