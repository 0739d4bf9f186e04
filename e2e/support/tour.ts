import { readFileSync } from 'node:fs';
import { expect, type Locator } from '@playwright/test';
import type { Designer } from './designer.ts';
import { button, chooseFromMenu, field, group } from './form.ts';
import { chooseCluster, openScheduling } from './scheduling.ts';

const fixture = (name: string) =>
  readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');

/** Called with a screen's name once it shows, and with the part of the page that is new on it. */
type Visit = (name: string, part: Locator) => Promise<void>;

/** What the palette is asked for, and a text that shows once the dialog is complete. */
const DIALOGS = {
  Share: 'database',
  'Saved workspaces': 'tour',
  'Keyboard shortcuts': 'Undo',
  'Cluster settings': 'restricted',
  'Compare versions': '1.34',
  'Another kind': 'ClusterRole',
  'From a kubectl command': 'kubectl',
};

const KINDS_WITH_FORMS = [
  'CronJob',
  'Ingress',
  'HorizontalPodAutoscaler',
  'Namespace',
  'ConfigMap',
  'CloneSet',
  'UnitedDeployment',
  'SidecarSet',
  'OverridePolicy',
];

const TEAM_FORMS = {
  'ResourceQuota team': 'would not fit',
  'ServiceAccount deployer': 'deployments.apps',
  'ValidatingAdmissionPolicy few-replicas': 'Matches 1 object',
  'Certificate shop-tls': 'DNS names',
};

const NODES = ['a', 'b', 'c'].map((zone) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: `general-pool-${zone}`, labels: { 'topology.kubernetes.io/zone': zone } },
  status: { allocatable: { cpu: '2', memory: '8Gi', pods: '110' } },
}));

const pod = (app: string, cpu: string, nodeName?: string) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: {
    name: `${app}-7d4b9-${nodeName?.at(-1) ?? 'x'}`,
    namespace: 'shop',
    labels: { app, 'pod-template-hash': '7d4b9' },
    ownerReferences: [{ kind: 'ReplicaSet', name: `${app}-7d4b9`, controller: true }],
  },
  spec: { nodeName, containers: [{ name: app, image: app, resources: { requests: { cpu } } }] },
});

const SNAPSHOT = JSON.stringify({
  manifestDesignerCluster: 1,
  name: 'production',
  takenAt: new Date(Date.now() - 3.5 * 86_400_000).toISOString(),
  version: 'v1.34.1',
  listed: ['Namespace', 'Node', 'Pod'],
  leftOut: { StorageClass: 'Listing is not allowed.' },
  objects: {
    Namespace: [{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'shop' } }],
    Node: NODES,
    Pod: [
      ...NODES.map(({ metadata }) => pod('orders', '1', metadata.name)),
      pod('report', '1500m'),
    ],
  },
});

function guide(designer: Designer, visit: Visit) {
  const { page, form } = designer;
  const [body, dialog] = [page.locator('body'), page.getByRole('dialog')];
  const region = (name: string) => page.getByRole('region', { name, exact: true });
  async function see(name: string, part: Locator, text: string | RegExp) {
    await expect(part).toContainText(text);
    await visit(name, part);
  }
  async function seeAndClose(name: string, part: Locator, text: string | RegExp) {
    await see(name, part, text);
    await page.keyboard.press('Escape');
    await expect(part).toBeHidden();
  }
  async function showForm(object: string) {
    await designer.command(object);
    await designer.command('Form');
    await expect(form.getByRole('heading', { level: 2 }).first()).toHaveText(object);
  }
  return { page, form, body, dialog, region, see, seeAndClose, showForm };
}

async function plainFiles(designer: Designer, visit: Visit) {
  const { page, form, body, dialog, region, see, seeAndClose, showForm } = guide(designer, visit);
  await expect(field(form, 'Image')).toBeVisible();
  await visit('First screen', body);
  await designer.open(fixture('tour.yaml'), 'tour.yaml');
  await expect(designer.verdict).toContainText('would reject 2 of 6');
  await designer.command('Problems');
  await see('Problems', body, 'Rollout canary');

  for (const name of [/^New$/, /^Open$/, /^Export$/, /^Kubernetes 1/]) {
    await page.getByRole('banner').getByRole('button', { name }).click();
    await seeAndClose(`Menu ${name.source}`, page.getByRole('menu'), /job|Folder|zip|Compare/);
  }
  await page.keyboard.press('Control+k');
  await seeAndClose('Palette', dialog, 'Go to');
  for (const [name, text] of Object.entries(DIALOGS)) {
    await designer.command(name);
    await seeAndClose(name, dialog, text);
  }

  await showForm('Deployment checkout');
  await button(form, 'Basics').click();
  await openScheduling(designer);
  await designer.command('Placement');
  await group(region('Placement'), 'Pending').getByRole('button', { name: 'checkout' }).click();
  await see('Placement', body, 'It fits on 0 of 6 nodes.');
  await chooseCluster(designer, 'Edit nodes');
  await seeAndClose('Edit nodes', dialog, 'Add');

  await designer.command('Map');
  await see('Map', region('Map'), 'Namespace default');

  await showForm('Pod debug');
  await designer.command('Static pod');
  await see('Static pod', region('Static pod'), 'debug-node-1');
  await designer.command('Stored');
  await see('Stored', region('Stored object'), 'Default');
  await designer.command('Changes');
  await button(region('Changes'), 'Paste a baseline…').click();
  await seeAndClose('Paste a baseline', dialog, 'Set baseline');
  await see('No baseline', region('Changes'), 'checked as a new object');
  await button(region('Changes'), 'Keep this as the baseline').click();
  await designer.command('Form');
  await field(form, 'Image').fill('busybox:1.38');
  await designer.command('Changes');
  await see('Changes', region('Changes'), 'busybox:1.38');

  for (const object of ['Service checkout', 'Secret database', 'Rollout canary']) {
    await showForm(object);
    await see(object, form, 'Metadata');
  }
  for (const kind of KINDS_WITH_FORMS) {
    await designer.command(`Add object ${kind}`);
    await designer.expectText().toContain(`kind: ${kind}`);
    await designer.command('Form');
    await see(kind, form, kind);
  }
  await showForm('Deployment checkout');
  await button(form, 'Expand all').click();
  await see('Every panel', form, 'Max surge');
}

async function overlays(designer: Designer, visit: Visit) {
  const { page, form, body, dialog, region, see, seeAndClose } = guide(designer, visit);
  await designer.choose('New', 'Kustomize overlays');
  await designer.command('Form');
  await see('Overlay', body, 'Edits go to overlays/production');
  await page.getByRole('button', { name: /^Target: / }).click();
  await seeAndClose('Targets', dialog, 'overlays/staging');
  await designer.command('Compare targets');
  await seeAndClose('Compare targets', dialog, 'objects differ');
  await designer.command('New overlay');
  await seeAndClose('New overlay', dialog, 'Environment');
  await designer.command('Rendered');
  await see('Rendered', page.getByRole('tabpanel', { name: 'Rendered' }), 'replicas: 3');

  await designer.command('Keep every object as its baseline');
  await designer.command('Form');
  await form.getByRole('switch').check();
  await field(form, 'Image').fill('nginx:1.29');
  await field(form, 'Port').fill('80800');
  await expect(designer.verdict).toContainText('would reject 2');
  await see('Editing the base', form, 'Edits go to base');
  await designer.command('Review changes');
  await seeAndClose('Review', dialog, 'nginx:1.29');
  await designer.command('Problems');
  await see('Problems of targets', region('Problems'), 'production and staging');

  await designer.command('overlays/staging/kustomization.yaml');
  await designer.command('Form');
  await see('Kustomization', form, 'Name prefix');
  await designer.command('YAML');
  await designer.type(['Control+End'], '[');
  await designer.command('Form');
  await see('Failed build', form, 'would not build');
}

async function chart(designer: Designer, visit: Visit) {
  const { page, form, body, dialog, see, seeAndClose } = guide(designer, visit);
  await designer.choose('New', 'Helm chart');
  await designer.command('Form');
  await expect(field(form, 'Replicas')).toHaveValue('3');
  await see('Chart', body, 'production.yaml');
  await form.getByRole('button', { name: /^Release/ }).click();
  await see('Release', form, 'Release name');
  await chooseFromMenu(form, 'New target', 'With new values…');
  await seeAndClose('New release', dialog, 'Name');
  await designer.command('deployment.yaml');
  await see('Template', page.locator('.view-lines'), '.Release.Name');
  await designer.command('Rendered');
  await see('Rendered chart', page.getByRole('tabpanel', { name: 'Rendered' }), 'replicas: 3');
}

async function ownCluster(designer: Designer, visit: Visit) {
  const { page, form, body, dialog, region, see, seeAndClose, showForm } = guide(designer, visit);
  await designer.pick({
    'team.yaml': fixture('tour-team.yaml'),
    '.manifest-designer.yaml': 'cluster:\n  podSecurity: baseline\n',
  });
  await expect(designer.verdict).toContainText('would be refused');
  for (const [object, text] of Object.entries(TEAM_FORMS)) {
    await showForm(object);
    await see(object, form, text);
  }
  await designer.command('.manifest-designer.yaml');
  await expect(body).toContainText('how the other files are checked');
  await see('Settings file', body, 'podSecurity');

  await designer.pick({ 'cluster.json': SNAPSHOT });
  await expect(page.getByRole('button', { name: /^Cluster…/ })).toContainText('production');
  await designer.command('Cluster settings');
  await seeAndClose('Cluster with a snapshot', dialog, 'production (v1.34.1)');
  await showForm('Deployment web');
  await designer.command('Placement');
  await see('Placement with running pods', region('Placement'), 'Applying starts');
  await region('Placement').getByText('Now', { exact: true }).click();
  await group(region('Placement'), 'Pending').getByRole('button', { name: 'report' }).click();
  await see('A Pending pod', region('Placement'), 'The pod requests');
}

/** Between them they go through every pane, menu and dialog. They work at any width. */
export const TOURS = {
  'plain files': plainFiles,
  overlays,
  'a chart': chart,
  'the user’s cluster': ownCluster,
};
