import { SquareTerminal } from 'lucide-react';
import { openCommandDialog } from '../../forms/command-dialog.ts';
import { openWorkspace } from '../../state/session.ts';
import { MenuGroup, MenuItem, MenuSeparator } from '../../ui/Menu.tsx';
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

function open({ title, file, text }: (typeof STARTING_POINTS)[number]): void {
  void openWorkspace({ name: title, workspace: { files: [{ name: file, text }], settings: {} } });
}

export default function StartingPoints() {
  return (
    <>
      <MenuItem icon={SquareTerminal} onClick={() => openCommandDialog()}>
        From a kubectl command…
      </MenuItem>
      <MenuSeparator />
      <MenuGroup label="Starting points">
        {STARTING_POINTS.map((point) => (
          <MenuItem key={point.title} description={point.description} onClick={() => open(point)}>
            {point.title}
          </MenuItem>
        ))}
      </MenuGroup>
    </>
  );
}
