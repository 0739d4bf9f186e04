// What `kubectl run` and `kubectl create` have in common.
import type { Intent } from '../base/intent.ts';
import type { Json, JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { parseInteger } from '../yaml/parse/resolve.ts';
import { CommandError, CommandLine } from './flags.ts';
import { build, unknownGenerator, withDefaults } from './generate.ts';
import { findGenerator, type Parameters } from './generators.ts';

export const set = (path: Path, value: Json): Intent => ({ op: 'set', path, value });

/** Throws the error at which kubectl would stop. */
export function make(name: string, parameters: Parameters): JsonObject {
  const generator = findGenerator(name);
  if (!generator) throw new CommandError(unknownGenerator(name).message);
  const restart = generator.kind === 'Pod' ? 'Always' : 'Never';
  const { object, errors } = build(generator, withDefaults(parameters, { restart, replicas: '1' }));
  const [error] = errors;
  if (!error) return object;
  throw new CommandError(
    error.parameter === 'name'
      ? 'Give a name after the command.'
      : `--${error.parameter}: ${error.message}`,
  );
}

/** An integer flag takes any of Go's notations, so `010` is 8. */
export function integerFlag(line: CommandLine, name: string): string | undefined {
  const text = line.last(name);
  return text === undefined ? undefined : String(parseInteger(text) ?? text);
}

/** The order in which new keys go in front of the others. */
export const metadataFirst = () => ['name', 'namespace', 'metadata'];
