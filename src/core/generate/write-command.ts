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

interface CreateCommand {
  noun: string;
  flags: string[];
}

/** By generator. */
const CREATE = new Map<string, CreateCommand>([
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

/** A generator with its parameters, and the names of those that are set and are written as flags. */
interface Call {
  generator: Generator;
  parameters: Parameters;
  values: Values;
  name: string;
  given: string[];
}

function commandLine(
  verb: string,
  name: string,
  flags: string[],
  words: readonly string[],
): string {
  const trailing = words.length > 0 ? ['--', ...words.map(quoteWord)] : [];
  return ['kubectl', verb, quoteWord(name), ...flags, ...trailing].join(' ');
}

function asCreate(call: Call, { noun, flags: known }: CreateCommand): WrittenCommand {
  const { generator, parameters, values, name, given } = call;
  const isImplied = (key: string) =>
    key === 'command' ||
    (key === 'restart' && parameters.restart === 'Never') ||
    (key === 'labels' && noun === 'deployment' && parameters.labels === `app=${name}`);
  const omitted = given.filter((key) => !known.includes(key) && !isImplied(key));
  const words = values.list('args');
  const isCommand = given.includes('command');
  if (words.length > 0 && !isCommand) omitted.push('args');

  const written = given.filter((key) => known.includes(key));
  const flags = flagsFor(generator, values, written);
  if (noun === 'cronjob' && !given.includes('restart')) flags.push('--restart=Never');
  const command = commandLine(`create ${noun}`, name, flags, isCommand ? words : []);
  return { command, omitted, legacy: false };
}

function asRun({ generator, parameters, values, name, given }: Call): WrittenCommand {
  const legacy = generator.kind !== 'Pod';
  const written = legacy ? given : given.filter((key) => !OVERRIDDEN.includes(key));
  const flags = flagsFor(generator, values, written);
  if (legacy) flags.unshift(`--generator=${generator.name}`);
  if (written.length < given.length) flags.push(...overridesFor(generator, parameters));
  return { command: commandLine('run', name, flags, values.list('args')), omitted: [], legacy };
}

/**
 * The kubectl command for these parameters: today's where the kind has one, and otherwise 1.17's.
 * Nothing if they have errors, or hold what no command line can (a NUL, a name that reads as a flag).
 */
export function writeCommand(generator: Generator, chosen: Parameters): WrittenCommand | undefined {
  // An object with no replica count runs one pod.
  const parameters: Parameters = { ...chosen, replicas: chosen.replicas || '1' };
  const values = new Values(parameters);
  const name = values.text('name') ?? values.text('default-name') ?? '';
  const texts = Object.values(parameters).flat();
  if (name.startsWith('-') || texts.some((text) => text?.includes('\0'))) return undefined;
  if (build(generator, parameters).errors.length > 0) return undefined;

  const given = generator.parameters
    .filter((one) =>
      one.type === 'boolean' ? values.boolean(one.name) : parameters[one.name]?.length,
    )
    .map((one) => one.name)
    .filter((key) => !POSITIONAL.includes(key));
  const call = { generator, parameters, values, name, given };
  const create = CREATE.get(generator.name);
  return create ? asCreate(call, create) : asRun(call);
}
