import { groupBy } from '../core/base/collections.ts';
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

/** The manual's table of all the options. */
export function markdownTable(): string {
  const all = COMMANDS.flatMap(({ call, flags = {} }) =>
    rowsOf(flags).map((row) => ({ ...row, command: call.split(' ')[0] })),
  );
  const rows = Array.from(
    groupBy(all, ({ term, meaning }) => `| \`${term}\` | ${meaning} |`),
    ([row, users]) => `${row} ${users.map(({ command }) => command).join(', ')} |`,
  );
  return ['| Option | Meaning | For |', '| --- | --- | --- |', ...rows].join('\n');
}
