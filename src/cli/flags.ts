// Every option of the command line. The parser, the usage text and the manual all follow this.
import { DEFAULT_VERSION, VERSIONS } from '../core/base/versions.ts';
import { PLUGINS } from '../core/plugins.ts';

/** An option as `parseArgs` takes it, with its wording. */
export interface Flag {
  type: 'string' | 'boolean';
  multiple?: boolean;
  /** What stands for its value. */
  takes?: string;
  /** In Markdown, as the manual has it. */
  help: string;
}

export type Flags = Readonly<Record<string, Flag>>;

const one = (takes: string, help: string) => ({ type: 'string', takes, help }) as const;
const many = (takes: string, help: string) =>
  ({ ...one(takes, `${help} Repeatable.`), multiple: true }) as const;
const toggle = (help: string) => ({ type: 'boolean', help }) as const;

const PLUGIN_FLAGS = PLUGINS.flatMap(({ title, choice, gates }) => {
  const flags: [string, Flag][] = [];
  if (choice) {
    const values = Object.keys(choice.values).map((value) => `\`${value}\``);
    const help = `${choice.label}: ${values.join(' or ').replace(' ', ' (default) ')}.`;
    flags.push([choice.flag, one('VALUE', help)]);
  }
  if (gates) flags.push([gates.flag, many('NAME=true', `Switches a feature gate of ${title}.`)]);
  return flags;
});

const kubernetes = one(
  'VERSION',
  `${VERSIONS[0]} to ${VERSIONS.at(-1)}. The default is [${DEFAULT_VERSION}](versions.md).`,
);

const CLUSTER_FLAGS = {
  cluster: one('FILE', 'A [snapshot](cluster.md) of your cluster, or what `kubectl get` printed.'),
  kubernetes,
  gate: many('NAME=true', 'Switches a feature gate on or off.'),
  'pod-security': one('LEVEL', '`privileged`, `baseline` or `restricted`, where no label says.'),
  ...Object.fromEntries(PLUGIN_FLAGS),
  'service-range': many('CIDR', 'The addresses of Services.'),
  update: one(
    'MODE',
    '`apply`, `server-side` or `replace`. By default, as kubectl, Helm or Flux does.',
  ),
};

const CHART_FLAGS = {
  values: many('FILE', "A chart's values. The last file wins."),
  release: one('NAME', "A chart's release. The default is `release-name`."),
  namespace: one('NAME', "A chart's namespace. The default is `default`."),
};

/** What to read, and for which cluster. */
export const INPUT_FLAGS = {
  exclude: many('GLOB', 'Leaves out files and folders, written as in `.gitignore`.'),
  ...CLUSTER_FLAGS,
  ...CHART_FLAGS,
};

export const CHECK_FLAGS = {
  format: one('FORMAT', '`text` (default), `json`, `sarif` or `github`.'),
  'fail-on': many('KIND', 'Also fails on `warning`, `advice` (and warnings) or `unchecked`.'),
  fix: toggle('Writes the safe fixes to their sources, and checks the result.'),
  hints: toggle('Also lists hints.'),
  silence: many('RULE', 'Leaves out [advice](advice.md); `RULE:Kind/name` for one object.'),
  baseline: many('PATH', 'Existing objects, to check [updates](updates.md) against.'),
  ...INPUT_FLAGS,
};

export const RENDER_FLAGS = {
  ...CHART_FLAGS,
  kubernetes,
  'api-versions': many('LIST', "APIs that a chart sees beside the version's own."),
  'enable-helm': toggle("Renders a kustomization's `helmCharts` that are on disk."),
};

export const DIFF_FLAGS = {
  format: one('FORMAT', '`text` (default), `json` or `markdown`.'),
  'exit-code': toggle('Exits with 1 for any change at all.'),
  ...INPUT_FLAGS,
};

export const SNAPSHOT_FLAGS = {
  context: one('NAME', 'The kubectl context. The default is the current one.'),
};

interface Command {
  call: string;
  does: string;
  flags?: Flags;
  exits?: string;
}

export const COMMANDS: readonly Command[] = [
  { call: '[--port N]', does: 'Serve the designer to this machine only' },
  {
    call: 'check PATH...',
    does: "Check files, folders, a chart's .tgz, or - for standard input",
    flags: CHECK_FLAGS,
    exits: 'Exits with 0 if all would deploy, 1 if not, and 2 if it could not run.',
  },
  {
    call: 'diff OLD NEW',
    does: 'Say what the change between two folders does to each target',
    flags: DIFF_FLAGS,
    exits:
      'Exits with 1 if data is destroyed or at risk, something is refused, or NEW cannot be rendered; with 2 if it could not run; and else with 0.',
  },
  {
    call: 'render FOLDER',
    does: 'Print what a kustomization or chart makes',
    flags: RENDER_FLAGS,
    exits: 'Exits with 1, and prints nothing, if the target cannot be rendered whole.',
  },
  {
    call: 'snapshot > FILE',
    does: 'Describe your cluster, for check --cluster and the page',
    flags: SNAPSHOT_FLAGS,
    exits: 'Only reads, through your kubectl. Exits with 2 if the cluster cannot be reached.',
  },
];
