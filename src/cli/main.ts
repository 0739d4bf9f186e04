import { version } from '../../package.json';
import { messageOf } from '../core/base/errors.ts';
import { check } from './check.ts';
import { tell } from './printable.ts';

const COULD_NOT_RUN = 2;

async function run(args: string[]): Promise<number> {
  if (args.includes('--help') || args.includes('-h'))
    console.log((await import('./usage.ts')).usage(args[0]));
  else if (args[0] === '--version') console.log(version);
  else if (args[0] === 'check') return check(args.slice(1));
  else if (args[0] === 'diff') return (await import('./diff/diff.ts')).diff(args.slice(1));
  else if (args[0] === 'render') return (await import('./render.ts')).render(args.slice(1));
  else if (args[0] === 'snapshot') return (await import('./snapshot.ts')).snapshot(args.slice(1));
  else await (await import('./serve.ts')).serve(args);
  return 0;
}

function explain(error: unknown): number {
  for (const line of error instanceof AggregateError ? error.errors : []) tell(String(line));
  tell(`manifest-designer: ${messageOf(error)}`);
  return COULD_NOT_RUN;
}

// A run that never ends must not pass.
process.exitCode = COULD_NOT_RUN;
void run(process.argv.slice(2))
  .catch(explain)
  .then((code) => (process.exitCode = code));
