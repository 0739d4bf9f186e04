import type { JsonObject } from '../base/json.ts';
import { quoted } from '../base/wording.ts';
import { applyIntents } from '../yaml/edit.ts';
import { CommandError, CommandLine } from './flags.ts';
import { createDeployment, createJob } from './kubectl-create.ts';
import { runObjects } from './kubectl-run.ts';
import { metadataFirst, set } from './make.ts';
import { isKubectl } from './program.ts';
import { splitWords } from './shell.ts';

export type ParsedCommand =
  | {
      /** What kubectl would create: the workload, and with `--expose` its Service. */
      objects: JsonObject[];
      /** What was left out or taken literally. */
      notes: string[];
      error?: undefined;
    }
  | { objects?: undefined; notes?: undefined; error: string };

function objectsOf(line: CommandLine): JsonObject[] {
  const [verb, ...words] = line.words;
  if (verb === 'run') return runObjects(line, words);
  const [kind = '', name, extra] = words;
  if (verb !== 'create' || !['deployment', 'deploy', 'job', 'cronjob', 'cj'].includes(kind)) {
    throw new CommandError(
      'Paste a “kubectl run” command, or “kubectl create” of a deployment, job or cronjob.',
    );
  }
  const object = kind.startsWith('deploy')
    ? createDeployment(line, name)
    : createJob(line, name, kind !== 'job');
  if (extra !== undefined) {
    throw new CommandError(
      `Only one name can be given. Put -- before ${quoted(extra)} if it is the container’s command.`,
    );
  }
  return [object];
}

/** The objects that a pasted `kubectl run` or `kubectl create` command makes, as of today or of 1.17. */
export function parseCommand(text: string): ParsedCommand {
  const shell = splitWords(text);
  if (!shell) return { error: 'A quote is never closed, or the command ends in a backslash.' };
  const verb = shell.words.findIndex((word) => word === 'run' || word === 'create');
  const program = shell.words.slice(0, Math.max(verb, 0)).findIndex(isKubectl);
  try {
    const line = new CommandLine(shell.words.slice(program + 1));
    const namespace = line.last('namespace');
    const intents = namespace ? [set(['metadata', 'namespace'], namespace)] : [];
    const objects = objectsOf(line).map((object) => applyIntents(object, intents, metadataFirst));
    const notes: string[] = [];
    if (shell.expands) notes.push('Shell variables and $(…) were kept as written, not replaced.');
    if (shell.rest) notes.push(`Only the first command was read, not ${quoted(shell.rest)}.`);
    return { objects, notes };
  } catch (error) {
    if (error instanceof CommandError) return { error: error.message };
    throw error;
  }
}
