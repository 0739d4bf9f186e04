// Compares the core with the real programs. docs/parity.md describes the commands.
import process from 'node:process';

type Command = (args: string[]) => Promise<void>;

const COMMANDS: Record<string, () => Promise<Command>> = {
  record: async () => (await import('./record.ts')).record,
};

const [name = '', ...args] = process.argv.slice(2);
const load = COMMANDS[name];
if (!load) throw new Error(`Choose one of: ${Object.keys(COMMANDS).join(', ')}.`);
const run = await load();
await run(args);
