import { readFileSync } from 'node:fs';
import { expect, type Locator } from '@playwright/test';
import type { Designer } from './designer.ts';
import { button, field, group } from './form.ts';
import { chooseCluster, openScheduling } from './scheduling.ts';

const WORKSPACE = readFileSync(new URL('../fixtures/tour.yaml', import.meta.url), 'utf8');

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

/** Goes through every pane, menu and dialog. It works at any width. */
export async function tour(designer: Designer, visit: Visit) {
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
    await expect(form.getByRole('heading', { level: 2 })).toHaveText(object);
  }

  await expect(field(form, 'Image')).toBeVisible();
  await visit('First screen', body);
  await designer.open(WORKSPACE, 'tour.yaml');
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
