import type { Intent } from '../base/intent.ts';
import type { JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { applyIntents } from '../yaml/edit.ts';
import { CommandError, CommandLine } from './flags.ts';
import { integerFlag, make, metadataFirst, set } from './make.ts';

const remove = (path: Path): Intent => ({ op: 'remove', path, keep: 0 });

/** kubectl adds random letters to a name from which it had to remove `_` or `.`; we do not. */
function containerName(image: string): string {
  const last = image.slice(image.lastIndexOf('/') + 1);
  return last.replace(/[:@].*/s, '').replace(/[_.]/g, '-');
}

export function createDeployment(line: CommandLine, name: string | undefined): JsonObject {
  line.check('create deployment', ['image', 'port', 'replicas']);
  const images = line.all('image').flatMap((list) => list.split(','));
  if (images.length > 1 && line.trailing.length > 0) {
    throw new CommandError('A command can only follow a single --image.');
  }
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

export function createJob(
  line: CommandLine,
  name: string | undefined,
  scheduled: boolean,
): JsonObject {
  line.check(
    scheduled ? 'create cronjob' : 'create job',
    scheduled ? ['image', 'restart', 'schedule'] : ['image', 'from'],
  );
  if (line.last('from')) {
    throw new CommandError(
      '--from copies a CronJob from a cluster. Paste that CronJob, and change its kind to Job.',
    );
  }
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
