import type { Intent } from '../base/intent.ts';
import { clone, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { quoted } from '../base/wording.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { applyIntents } from '../yaml/edit.ts';
import { CommandError, CommandLine } from './flags.ts';
import { GENERATORS } from './generators.ts';
import { integerFlag, make, set } from './make.ts';
import { override } from './overrides.ts';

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

/** Today's `run` makes a Pod. Flags that only older releases had choose what they made of them. */
function generatorFor(line: CommandLine): string {
  const named = line.last('generator');
  if (named) return named;
  if (line.last('schedule')) return 'cronjob/v1';
  if (line.last('replicas') === undefined) return 'run-pod/v1';
  const restart = line.last('restart');
  if (restart === 'Never') return 'run-pod/v1';
  return restart === 'OnFailure' ? 'job/v1' : 'deployment/apps.v1';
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

export function runObjects(line: CommandLine, [name, ...words]: string[]): JsonObject[] {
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
  if (line.isOn('privileged')) {
    extras.push(set([...container, 'securityContext', 'privileged'], true));
  }
  const workload = override(applyIntents(made, extras), line);
  return line.isOn('expose') ? [workload, serviceFor(made, container, line)] : [workload];
}
