/** Values by parameter name, as typed on a command line. `args` and `env` are lists. */
export type Parameters = Readonly<Record<string, string | readonly string[] | undefined>>;

/** Enough to draw a field. */
export interface Parameter {
  name: string;
  label: string;
  /** `pairs` is `a=b,c=d`; a `boolean` is `true` or `false`; only a `list` is not a string. */
  type: 'text' | 'integer' | 'boolean' | 'choice' | 'pairs' | 'list';
  required?: boolean;
  help: string;
  example?: string;
  /** The usual values. Generators take any text, and leave the verdict to the server. */
  choices?: readonly string[];
}

export type GeneratedKind = 'Pod' | 'ReplicationController' | 'Deployment' | 'Job' | 'CronJob';

export interface Generator {
  name: string;
  apiVersion: string;
  kind: GeneratedKind;
  /** Set where clusters no longer serve the apiVersion: the release that dropped it. */
  removedIn?: string;
  parameters: readonly Parameter[];
}

const IDENTITY: Parameter[] = [
  {
    name: 'name',
    label: 'Name',
    type: 'text',
    required: true,
    help: 'Names the object and its container.',
    example: 'web',
  },
  {
    name: 'image',
    label: 'Image',
    type: 'text',
    required: true,
    help: 'The container image to run.',
    example: 'nginx:1.27',
  },
];

const REPLICAS: Parameter = {
  name: 'replicas',
  label: 'Replicas',
  type: 'integer',
  required: true,
  help: 'How many pods to keep running.',
  example: '1',
};

const SCHEDULE: Parameter = {
  name: 'schedule',
  label: 'Schedule',
  type: 'text',
  required: true,
  help: 'When to run, as a cron expression.',
  example: '0 3 * * *',
};

const RESTART: Parameter = {
  name: 'restart',
  label: 'Restart policy',
  type: 'choice',
  choices: ['Always', 'OnFailure', 'Never'],
  help: 'When to start the container again after it exits.',
};

const JOB_RESTART: Parameter = { ...RESTART, choices: ['Never', 'OnFailure'] };

const COMMON: Parameter[] = [
  {
    name: 'port',
    label: 'Port',
    type: 'integer',
    help: 'The port on which the container listens.',
    example: '8080',
  },
  {
    name: 'env',
    label: 'Environment',
    type: 'list',
    help: 'Variables, each as NAME=value.',
    example: 'LOG_LEVEL=info',
  },
  {
    name: 'labels',
    label: 'Labels',
    type: 'pairs',
    help: 'For the object, its selector and its pods. With none, run=<name> is used.',
    example: 'app=web,tier=front',
  },
  {
    name: 'args',
    label: 'Arguments',
    type: 'list',
    help: 'Passed to the image’s entrypoint, one word each.',
  },
  {
    name: 'command',
    label: 'Run as command',
    type: 'boolean',
    help: 'The arguments replace the image’s entrypoint.',
  },
  {
    name: 'requests',
    label: 'Requests',
    type: 'pairs',
    help: 'Resources reserved for the container.',
    example: 'cpu=100m,memory=128Mi',
  },
  {
    name: 'limits',
    label: 'Limits',
    type: 'pairs',
    help: 'The most that the container may use.',
    example: 'cpu=1,memory=512Mi',
  },
  {
    name: 'image-pull-policy',
    label: 'Pull policy',
    type: 'choice',
    choices: ['Always', 'IfNotPresent', 'Never'],
    help: 'When a node downloads the image.',
  },
  {
    name: 'serviceaccount',
    label: 'Service account',
    type: 'text',
    help: 'The identity with which pods call the API.',
  },
  {
    name: 'hostport',
    label: 'Host port',
    type: 'integer',
    help: 'Also opens the port on the node, under this number.',
  },
  {
    name: 'default-name',
    label: 'Default name',
    type: 'text',
    help: 'Used when the name is empty.',
  },
  { name: 'tty', label: 'Terminal', type: 'boolean', help: 'Gives the container a terminal.' },
  {
    name: 'stdin',
    label: 'Standard input',
    type: 'boolean',
    help: 'Keeps standard input open, so that you can attach.',
  },
];

const LEAVE_STDIN_OPEN: Parameter = {
  name: 'leave-stdin-open',
  label: 'Leave input open',
  type: 'boolean',
  help: 'Standard input stays open after the first attach ends.',
};

const PARAMETERS: Record<GeneratedKind, Parameter[]> = {
  Pod: [...IDENTITY, RESTART, ...COMMON, LEAVE_STDIN_OPEN],
  ReplicationController: [...IDENTITY, REPLICAS, ...COMMON],
  Deployment: [...IDENTITY, REPLICAS, ...COMMON],
  Job: [...IDENTITY, JOB_RESTART, ...COMMON, LEAVE_STDIN_OPEN],
  CronJob: [...IDENTITY, SCHEDULE, JOB_RESTART, ...COMMON, LEAVE_STDIN_OPEN],
};

function generator(
  name: string,
  apiVersion: string,
  kind: GeneratedKind,
  removedIn?: string,
): Generator {
  return { name, apiVersion, kind, removedIn, parameters: PARAMETERS[kind] };
}

/** The first of each kind is its default. */
export const GENERATORS: readonly Generator[] = [
  generator('deployment/apps.v1', 'apps/v1', 'Deployment'),
  generator('run-pod/v1', 'v1', 'Pod'),
  generator('job/v1', 'batch/v1', 'Job'),
  generator('cronjob/v1', 'batch/v1', 'CronJob'),
  generator('run/v1', 'v1', 'ReplicationController'),
  generator('deployment/apps.v1beta1', 'apps/v1beta1', 'Deployment', '1.16'),
  generator('deployment/v1beta1', 'extensions/v1beta1', 'Deployment', '1.16'),
  generator('cronjob/v1beta1', 'batch/v1beta1', 'CronJob', '1.25'),
  generator('cronjob/v2alpha1', 'batch/v2alpha1', 'CronJob', '1.21'),
];

export function findGenerator(name: string): Generator | undefined {
  return GENERATORS.find((candidate) => candidate.name === name);
}

export function takes({ parameters }: Generator, name: string): boolean {
  return parameters.some((parameter) => parameter.name === name);
}

export function generatorOf({
  apiVersion,
  kind,
}: {
  apiVersion?: unknown;
  kind?: unknown;
}): Generator | undefined {
  return GENERATORS.find((one) => one.apiVersion === apiVersion && one.kind === kind);
}
