import { clone, type JsonObject } from '../base/json.ts';
import { listOf, quoted } from '../base/wording.ts';
import {
  findGenerator,
  type GeneratedKind,
  type Generator,
  GENERATORS,
  type Parameters,
  takes,
} from './generators.ts';
import { type ParameterError, Values } from './values.ts';

/** The first error is the one at which kubectl stops. */
export type Generated =
  | { object: JsonObject; errors?: undefined }
  | { object?: undefined; errors: ParameterError[] };

const int32 = (value: bigint) => Number(BigInt.asIntN(32, value));

function readPorts(values: Values): JsonObject[] | undefined {
  const port = values.integer('port');
  const hostPort = values.integer('hostport') ?? 0n;
  if (hostPort > 0n && (port ?? -1n) < 0n) {
    values.fail('hostport', 'A host port needs a port to lead to. Give the port too.');
  }
  if (port === undefined) return undefined;
  return [
    { containerPort: int32(port), hostPort: (hostPort > 0n && int32(hostPort)) || undefined },
  ];
}

/** Reads in kubectl's order, so that its error comes first. */
function readContainer(generator: Generator, values: Values, words: string[]): JsonObject {
  const stdin = values.boolean('stdin');
  const readStaysOpen = () =>
    !takes(generator, 'leave-stdin-open') || values.boolean('leave-stdin-open');
  const podStaysOpen = generator.kind === 'Pod' ? readStaysOpen() : undefined;
  const tty = values.boolean('tty');
  const limits = values.quantities('limits');
  const requests = values.quantities('requests');
  const wordsKey = words.length > 0 && values.boolean('command') ? 'command' : 'args';
  const staysOpen = podStaysOpen ?? readStaysOpen();
  return {
    [wordsKey]: words.length > 0 ? words : undefined,
    ports: readPorts(values),
    env: undefined,
    resources: (limits ?? requests) && { requests, limits },
    stdin: stdin || undefined,
    stdinOnce: (stdin && !staysOpen) || undefined,
    tty: tty || undefined,
  };
}

interface Parts {
  labels: JsonObject;
  podSpec: JsonObject;
  replicas: number | undefined;
  schedule: string | undefined;
}

function specOf(kind: GeneratedKind, { labels, podSpec, replicas, schedule }: Parts): JsonObject {
  const template = { metadata: { labels }, spec: podSpec };
  switch (kind) {
    case 'Pod':
      return { ...podSpec, dnsPolicy: 'ClusterFirst' };
    case 'ReplicationController':
      return { replicas, selector: labels, template };
    case 'Deployment':
      return { replicas, selector: { matchLabels: labels }, template };
    case 'Job':
      return { template };
    case 'CronJob':
      return { schedule, concurrencyPolicy: 'Allow', jobTemplate: { spec: { template } } };
  }
}

function checkTypes(values: Values, parameters: Parameters): void {
  for (const [name, value] of Object.entries(parameters)) {
    const isList = name === 'args' || name === 'env';
    if (!isList && value !== undefined && typeof value !== 'string') {
      values.fail(name, `Give ${name} as a string.`);
    }
  }
}

/** What the readable parameters come to, with no default but the label. */
export function build(
  generator: Generator,
  parameters: Parameters,
): { object: JsonObject; errors: ParameterError[] } {
  const { apiVersion, kind } = generator;
  const values = new Values(parameters);
  const name = values.text('name') ?? values.text('default-name');
  for (const parameter of generator.parameters) {
    const given = parameter.name === 'name' ? name : parameters[parameter.name];
    if (parameter.required && (given ?? '') === '') {
      values.fail(parameter.name, `${parameter.label} is required.`);
    }
  }
  const words = values.list('args');
  const env = values.env();
  checkTypes(values, parameters);
  const labels = values.labels() ?? { run: name };
  const count = takes(generator, 'replicas') ? values.integer('replicas') : undefined;
  const container = {
    name,
    image: values.text('image'),
    imagePullPolicy: values.text('image-pull-policy'),
    ...readContainer(generator, values, words),
    env: env.length > 0 ? env : undefined,
  };
  const podSpec = {
    serviceAccountName: values.text('serviceaccount'),
    containers: [container],
    restartPolicy: takes(generator, 'restart') ? values.text('restart') : undefined,
  };
  const replicas = count === undefined ? undefined : int32(count);
  const spec = specOf(kind, { labels, podSpec, replicas, schedule: values.text('schedule') });
  return {
    object: clone({ apiVersion, kind, metadata: { name, labels }, spec }),
    errors: values.errors,
  };
}

/** Fills in parameters that are absent or empty. */
export function withDefaults(parameters: Parameters, defaults: Parameters): Parameters {
  const missing = Object.entries(defaults).filter(([name]) => (parameters[name] ?? '') === '');
  return { ...parameters, ...Object.fromEntries(missing) };
}

/** Matches the generators of `kubectl run` up to 1.17. Nothing is validated beyond what they check. */
export function generate(name: string, parameters: Parameters): Generated {
  const generator = findGenerator(name);
  if (!generator) return { errors: [unknownGenerator(name)] };
  const defaults =
    generator.kind === 'Pod'
      ? { restart: 'Always', 'image-pull-policy': 'IfNotPresent' }
      : { restart: 'Never' };
  const { object, errors } = build(generator, withDefaults(parameters, defaults));
  return errors.length > 0 ? { errors } : { object };
}

export function unknownGenerator(name: string): ParameterError {
  const names = listOf(GENERATORS.map((generator) => generator.name));
  return {
    parameter: 'generator',
    message: `There is no generator ${quoted(name)}. Use ${names}.`,
  };
}
