import { valueAt } from '../base/json.ts';
import { build } from './generate.ts';
import type { Generator, Parameters } from './generators.ts';
import { quoteWord } from './shell.ts';
import { Values } from './values.ts';

export interface WrittenCommand {
  /** For bash or zsh. Whatever the values hold, each stays one word and nothing in it is run. */
  command: string;
  /** Parameters that are set, and that the command has no way to say. */
  omitted: string[];
  /** It uses `--generator`, which kubectl had up to 1.17. */
  legacy: boolean;
}

/** The flags of each `kubectl create` command. */
const CREATE = new Map([
  ['deployment/apps.v1', { noun: 'deployment', flags: ['image', 'replicas', 'port'] }],
  ['job/v1', { noun: 'job', flags: ['image'] }],
  ['cronjob/v1', { noun: 'cronjob', flags: ['image', 'schedule', 'restart'] }],
]);

/** Flags that `kubectl run` has lost. An override says the same. */
const OVERRIDDEN = ['requests', 'limits', 'hostport', 'serviceaccount'];
const POSITIONAL = ['name', 'default-name', 'args'];

function flagsFor(generator: Generator, values: Values, names: readonly string[]): string[] {
  return generator.parameters
    .filter(({ name }) => names.includes(name))
    .flatMap(({ name, type }) => {
      if (type === 'boolean') return values.boolean(name) ? `--${name}` : [];
      // As a flag, 010 would be octal.
      const text = type === 'integer' ? String(values.integer(name)) : (values.text(name) ?? '');
      return (type === 'list' ? values.list(name) : [text]).map(
        (value) => `--${name}=${quoteWord(value)}`,
      );
    });
}

function overridesFor(generator: Generator, parameters: Parameters): string[] {
  const spec = valueAt(build(generator, parameters).object, ['spec']);
  const inContainer = (key: string) => valueAt(spec, ['containers', 0, key]);
  const container = {
    name: inContainer('name'),
    resources: inContainer('resources'),
    ports: parameters.hostport ? inContainer('ports') : undefined,
  };
  const patch = {
    spec: { serviceAccountName: valueAt(spec, ['serviceAccountName']), containers: [container] },
  };
  return ['--override-type=strategic', `--overrides=${quoteWord(JSON.stringify(patch))}`];
}

/**
 * The kubectl command for these parameters: today's where the kind has one, and otherwise 1.17's.
 * Nothing if they have errors, or hold what no command line can (a NUL, a name that reads as a flag).
 */
export function writeCommand(generator: Generator, given: Parameters): WrittenCommand | undefined {
  // An object with no replica count runs one pod.
  const parameters: Parameters = { ...given, replicas: given.replicas || '1' };
  const values = new Values(parameters);
  const name = values.text('name') ?? values.text('default-name') ?? '';
  const hasNul = Object.values(parameters)
    .flat()
    .some((text) => text?.includes('\0'));
  if (build(generator, parameters).errors.length > 0 || name.startsWith('-') || hasNul)
    return undefined;

  const isSet = generator.parameters
    .filter(({ name: key, type }) =>
      type === 'boolean' ? values.boolean(key) : parameters[key]?.length,
    )
    .map((parameter) => parameter.name)
    .filter((key) => !POSITIONAL.includes(key));
  const words = values.list('args');
  const write = (verb: string, flags: string[], trailing: readonly string[]) =>
    [
      'kubectl',
      verb,
      quoteWord(name),
      ...flags,
      ...(trailing.length > 0 ? ['--', ...trailing.map(quoteWord)] : []),
    ].join(' ');

  const create = CREATE.get(generator.name);
  if (create) {
    const isCommand = isSet.includes('command');
    const implied = (key: string) =>
      key === 'command' ||
      (key === 'restart' && parameters.restart === 'Never') ||
      (key === 'labels' && create.noun === 'deployment' && parameters.labels === `app=${name}`);
    const omitted = isSet.filter((key) => !create.flags.includes(key) && !implied(key));
    if (words.length > 0 && !isCommand) omitted.push('args');
    const flags = flagsFor(
      generator,
      values,
      isSet.filter((key) => create.flags.includes(key)),
    );
    if (create.noun === 'cronjob' && !isSet.includes('restart')) flags.push('--restart=Never');
    return {
      command: write(`create ${create.noun}`, flags, isCommand ? words : []),
      omitted,
      legacy: false,
    };
  }
  if (generator.kind !== 'Pod') {
    const flags = [`--generator=${generator.name}`, ...flagsFor(generator, values, isSet)];
    return { command: write('run', flags, words), omitted: [], legacy: true };
  }
  const flags = flagsFor(
    generator,
    values,
    isSet.filter((key) => !OVERRIDDEN.includes(key)),
  );
  if (isSet.some((key) => OVERRIDDEN.includes(key)))
    flags.push(...overridesFor(generator, parameters));
  return { command: write('run', flags, words), omitted: [], legacy: false };
}
