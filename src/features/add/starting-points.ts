import { openWorkspace } from '../../state/session.ts';
import type { Action } from '../../ui/controls/action.ts';
import nightlyJob from './starting-points/nightly-job.yaml?raw';
import nodeAgent from './starting-points/node-agent.yaml?raw';
import statefulStore from './starting-points/stateful-store.yaml?raw';
import webService from './starting-points/web-service.yaml?raw';

const STARTING_POINTS = [
  {
    title: 'Web service',
    description: 'A Deployment with its Service, Ingress and autoscaler',
    file: 'shop.yaml',
    text: webService,
  },
  {
    title: 'Stateful store',
    description: 'A StatefulSet with a disk for each pod',
    file: 'store.yaml',
    text: statefulStore,
  },
  {
    title: 'Nightly job',
    description: 'A CronJob with a script, retries and a time limit',
    file: 'report.yaml',
    text: nightlyJob,
  },
  {
    title: 'Node agent',
    description: 'A DaemonSet that runs on every node',
    file: 'agent.yaml',
    text: nodeAgent,
  },
];

export const STARTING_ACTIONS: readonly Action[] = STARTING_POINTS.map(
  ({ title, description, file, text }) => ({
    label: title,
    description,
    run: () =>
      openWorkspace({ name: title, workspace: { files: [{ name: file, text }], settings: {} } }),
  }),
);
