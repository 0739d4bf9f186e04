import type { Intent } from '../base/intent.ts';
import {
  clone,
  isObject,
  type Json,
  type JsonObject,
  mapOf,
  own,
  setOwn,
  stringAt,
  valueAt,
} from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { quoted } from '../base/wording.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { applyIntents } from '../yaml/edit.ts';
import { parseInteger } from '../yaml/parse/resolve.ts';
import { readDocument } from '../yaml/read.ts';
import { CommandError, CommandLine } from './flags.ts';
import { build, unknownGenerator, withDefaults } from './generate.ts';
import { findGenerator, GENERATORS, type Parameters } from './generators.ts';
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

const RUN_PARAMETERS = [
  ...new Set(GENERATORS.flatMap(({ parameters }) => parameters.map(({ name }) => name))),
].filter((name) => !['name', 'default-name', 'args'].includes(name));
const RUN_FLAGS = [
  ...RUN_PARAMETERS,
  'annotations',
  'expose',
  'generator',
  'override-type',
  'overrides',
  'privileged',
];

const set = (path: Path, value: Json): Intent => ({ op: 'set', path, value });
const remove = (path: Path): Intent => ({ op: 'remove', path, keep: 0 });

function make(name: string, parameters: Parameters): JsonObject {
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
function integerFlag(line: CommandLine, name: string): string | undefined {
  const text = line.last(name);
  return text === undefined ? undefined : String(parseInteger(text) ?? text);
}

/** Today's `run` makes a Pod. Flags that only older releases had choose what they made of them. */
function generatorFor(line: CommandLine): string {
  const named = line.last('generator');
  if (named) return named;
  if (line.last('schedule')) return 'cronjob/v1';
  if (line.last('replicas') === undefined) return 'run-pod/v1';
  const restart = line.last('restart');
  return restart === 'Never'
    ? 'run-pod/v1'
    : restart === 'OnFailure'
      ? 'job/v1'
      : 'deployment/apps.v1';
}

/** A JSON merge patch. A strategic one also merges lists, by the key that names their items. */
function patched(target: Json | undefined, patch: Json, strategic: boolean): Json {
  if (strategic && Array.isArray(patch) && Array.isArray(target) && target.every(isObject)) {
    const identity = (item: Json) => valueAt(item, ['containerPort']) ?? valueAt(item, ['name']);
    const merged = patch.map((item) =>
      patched(
        target.find((old) => identity(old) === identity(item)),
        item,
        true,
      ),
    );
    return [
      ...merged,
      ...target.filter((old) => !patch.some((item) => identity(old) === identity(item))),
    ];
  }
  return isObject(patch) ? patchedMap(mapOf(target), patch, strategic) : patch;
}

function patchedMap(target: JsonObject, patch: JsonObject, strategic: boolean): JsonObject {
  const result = { ...target };
  for (const [key, value = null] of Object.entries(patch)) {
    setOwn(result, key, value === null ? undefined : patched(own(target, key), value, strategic));
  }
  return clone(result);
}

function override(object: JsonObject, line: CommandLine): JsonObject {
  const text = line.last('overrides');
  if (!text) return object;
  const type = line.last('override-type') ?? 'merge';
  if (type !== 'merge' && type !== 'strategic') {
    throw new CommandError(
      'Only merge and strategic overrides can be read. Remove --overrides, and make its changes in the YAML.',
    );
  }
  const [root] = readDocument(text).roots;
  if (!root?.json || !isObject(root.node.value))
    throw new CommandError('--overrides takes one JSON object.');
  return patchedMap(object, root.node.value, type === 'strategic');
}

function annotations(line: CommandLine): Intent[] {
  return line.all('annotations').map((pair) => {
    const equals = pair.indexOf('=');
    if (equals < 1) throw new CommandError(`--annotations: Write ${quoted(pair)} as name=value.`);
    return set(['metadata', 'annotations', pair.slice(0, equals)], pair.slice(equals + 1));
  });
}

function serviceFor(workload: JsonObject, container: Path, line: CommandLine): JsonObject {
  const port = valueAt(workload, [...container, 'ports', 0, 'containerPort']);
  if (port === undefined) throw new CommandError('--expose needs --port.');
  const selector = valueAt(workload, ['metadata', 'labels']);
  const metadata = {
    name: stringAt(workload, ['metadata', 'name']),
    labels: line.last('labels') ? selector : undefined,
  };
  const spec = { selector, ports: [{ port, protocol: 'TCP', targetPort: port }] };
  return clone({ apiVersion: 'v1', kind: 'Service', metadata, spec });
}

function run(line: CommandLine, [name, ...words]: string[]): JsonObject[] {
  line.check('run', RUN_FLAGS);
  const made = make(generatorFor(line), {
    ...Object.fromEntries(RUN_PARAMETERS.map((flag) => [flag, line.last(flag)])),
    name,
    replicas: integerFlag(line, 'replicas'),
    hostport: integerFlag(line, 'hostport'),
    // kubectl cannot tell a lone empty entry from none.
    env: line.all('env').join() === '' ? [] : line.all('env'),
    args: [...words, ...line.trailing],
  });
  const container = [...(podTemplatePath(made) ?? []), 'spec', 'containers', 0];
  const extras = annotations(line);
  if (line.isOn('privileged'))
    extras.push(set([...container, 'securityContext', 'privileged'], true));
  const workload = override(applyIntents(made, extras), line);
  return line.isOn('expose') ? [workload, serviceFor(made, container, line)] : [workload];
}

/** kubectl adds random letters to a name from which it had to remove `_` or `.`; we do not. */
function containerName(image: string): string {
  const last = image.slice(image.lastIndexOf('/') + 1);
  return last.replace(/[:@].*/s, '').replace(/[_.]/g, '-');
}

function createDeployment(line: CommandLine, name: string | undefined): JsonObject {
  line.check('create deployment', ['image', 'port', 'replicas']);
  const images = line.all('image').flatMap((list) => list.split(','));
  if (images.length > 1 && line.trailing.length > 0)
    throw new CommandError('A command can only follow a single --image.');
  const port = integerFlag(line, 'port');
  const made = make('deployment/apps.v1', {
    name,
    image: images[0],
    replicas: integerFlag(line, 'replicas'),
    port: port?.startsWith('-') ? undefined : port,
    labels: `app=${name}`,
    command: 'true',
    args: line.trailing,
  });
  const containers = images.flatMap((image, index) => {
    const container = ['spec', 'template', 'spec', 'containers', index];
    return [set([...container, 'name'], containerName(image)), set([...container, 'image'], image)];
  });
  return applyIntents(made, containers);
}

function createJob(line: CommandLine, name: string | undefined, scheduled: boolean): JsonObject {
  line.check(
    scheduled ? 'create cronjob' : 'create job',
    scheduled ? ['image', 'restart', 'schedule'] : ['image', 'from'],
  );
  if (line.last('from'))
    throw new CommandError(
      '--from copies a CronJob from a cluster. Paste that CronJob, and change its kind to Job.',
    );
  const made = make(scheduled ? 'cronjob/v1' : 'job/v1', {
    name,
    image: line.last('image'),
    schedule: line.last('schedule'),
    restart: line.last('restart') || (scheduled ? 'OnFailure' : 'Never'),
    command: 'true',
    args: line.trailing,
  });
  const labels = [[], podTemplatePath(made) ?? []].map((owner) =>
    remove([...owner, 'metadata', 'labels']),
  );
  const cron = [
    remove(['spec', 'concurrencyPolicy']),
    set(['spec', 'jobTemplate', 'metadata', 'name'], name ?? ''),
  ];
  return applyIntents(made, scheduled ? [...labels, ...cron] : labels, metadataFirst);
}

const metadataFirst = () => ['name', 'namespace', 'metadata'];

function objectsOf(line: CommandLine): JsonObject[] {
  const [verb, ...words] = line.words;
  if (verb === 'run') return run(line, words);
  const [kind = '', name, extra] = words;
  if (verb !== 'create' || !['deployment', 'deploy', 'job', 'cronjob', 'cj'].includes(kind)) {
    throw new CommandError(
      'Paste a “kubectl run” command, or “kubectl create” of a deployment, job or cronjob.',
    );
  }
  const object = kind.startsWith('deploy')
    ? createDeployment(line, name)
    : createJob(line, name, kind !== 'job');
  if (extra !== undefined)
    throw new CommandError(
      `Only one name can be given. Put -- before ${quoted(extra)} if it is the container’s command.`,
    );
  return [object];
}

const PROGRAM = /^(?:k|oc|(?:.*[/.])?kubectl(?:\.exe)?)$/;

/** The objects that a pasted `kubectl run` or `kubectl create` command makes, as of today or of 1.17. */
export function parseCommand(text: string): ParsedCommand {
  const shell = splitWords(text);
  if (!shell) return { error: 'A quote is never closed, or the command ends in a backslash.' };
  const verb = shell.words.findIndex((word) => word === 'run' || word === 'create');
  const program = shell.words.slice(0, Math.max(verb, 0)).findIndex((word) => PROGRAM.test(word));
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
