import { objectId } from '../../core/render/object.ts';
import type { Selection, Settings } from '../../persist/workspace.ts';
import { openWorkspace } from '../../state/session.ts';
import type { Action } from '../../ui/controls/action.ts';

const TEXTS = import.meta.glob<string>('./starting-points/**', {
  query: '?raw',
  import: 'default',
  eager: true,
});

interface StartingPoint {
  title: string;
  description: string;
  folder: string;
  settings?: Settings;
  selection?: Selection;
}

const firstIn = (target: string, file: string) => objectId(target, { file, document: 0, item: 0 });

const STARTING_POINTS: readonly StartingPoint[] = [
  {
    title: 'Web service',
    description: 'A Deployment with its Service, Ingress and autoscaler',
    folder: 'web-service',
  },
  {
    title: 'Stateful store',
    description: 'A StatefulSet with a disk for each pod',
    folder: 'stateful-store',
  },
  {
    title: 'Nightly job',
    description: 'A CronJob with a script, retries and a time limit',
    folder: 'nightly-job',
  },
  {
    title: 'Node agent',
    description: 'A DaemonSet that runs on every node',
    folder: 'node-agent',
  },
  {
    title: 'Kustomize overlays',
    description: 'A base, with staging and production',
    folder: 'overlays',
    selection: {
      file: 'overlays/production/web.yaml',
      object: firstIn('overlays/production', 'base/web.yaml'),
    },
  },
  {
    title: 'Helm chart',
    description: 'A small chart, with the values of one release',
    folder: 'chart',
    settings: {
      targets: [
        { id: 'web', renderer: 'helm', folder: 'web', release: 'web', values: ['production.yaml'] },
      ],
    },
    selection: { file: 'production.yaml', object: firstIn('web', 'web/templates/deployment.yaml') },
  },
];

function start({ title, folder, settings = {}, selection }: StartingPoint) {
  const prefix = `./starting-points/${folder}/`;
  const files = Object.entries(TEXTS)
    .filter(([path]) => path.startsWith(prefix))
    .map(([path, text]) => ({ name: path.slice(prefix.length), text }));
  return openWorkspace({ name: title, workspace: { files, settings }, selection });
}

export const STARTING_ACTIONS: readonly Action[] = STARTING_POINTS.map((one) => ({
  label: one.title,
  description: one.description,
  run: () => start(one),
}));
