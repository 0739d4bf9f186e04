import { readFileSync } from 'node:fs';
import { expect, test } from './support/designer.ts';
import { button, chooseFromMenu, field, group, unfold } from './support/form.ts';

const startFrom = ({ page }, item) => chooseFromMenu(page.getByRole('banner'), 'New', item);

test('a Deployment and its Service are built with forms alone', async ({ designer }) => {
  const { page, form } = designer;
  await startFrom(designer, 'Empty workspace');
  await chooseFromMenu(designer.outline, 'Add object', 'Deployment');
  await field(form, 'Name').fill('shop');
  await field(form, 'Image').fill('shop/web:2.4');
  await field(form, 'Replicas').fill('3');
  await field(group(form, 'Label 1'), 'Value').fill('shop');

  const containers = await unfold(form, 'Containers');
  await unfold(containers, 'Health checks');
  await field(containers, 'Liveness probe').selectOption('TCP connection');
  await unfold(group(containers, 'Liveness probe'), 'Timing and options');
  await field(containers, 'Every (s)').fill('20');
  await chooseFromMenu(containers, 'Add sidecar or init container', /^Sidecar/);
  await field(group(containers, 'sidecar (sidecar)'), 'Container image').fill(
    'fluent/fluent-bit:4.0',
  );

  const volumes = await unfold(form, 'Volumes');
  await chooseFromMenu(volumes, 'Add volume', 'Empty directory');
  await field(volumes, 'Volume name').fill('logs');
  await field(volumes, 'Path in shop').fill('/var/log/shop');
  await chooseFromMenu(volumes, 'Add mount', 'sidecar');

  const scheduling = await unfold(form, 'Scheduling');
  await button(scheduling, 'Add node rule').press('Enter');
  const condition = group(scheduling, 'Condition 1');
  await field(condition, 'Key').fill('kubernetes.io/arch');
  await field(condition, 'Values').fill('amd64,arm64');
  await page.keyboard.press('Escape');
  // Findings come and go here, and could move a button from under the mouse.
  await button(scheduling, 'Add affinity rule').press('Enter');
  const nextTo = group(scheduling, 'Pods with labels');
  await button(nextTo, 'Add label').press('Enter');
  await field(nextTo, 'Key').fill('app');
  await field(nextTo, 'Value').fill('cache');
  await page.keyboard.press('Escape');
  await chooseFromMenu(scheduling, 'Presets', 'One per node');

  await button(form, 'Expose').click();
  await expect(page.getByRole('heading', { name: 'Service shop' })).toBeVisible();
  await expect(designer.verdict).toContainText('accept');
  await expect(designer.problems.getByLabel(/^(Rejected|Warning|Unchecked)$/)).toHaveCount(0);
  // The real server accepted this text with no warning.
  expect(await designer.text()).toBe(
    readFileSync(new URL('fixtures/built-with-forms.yaml', import.meta.url), 'utf8'),
  );
});

test('the generator applies only the difference, and shows hand edits', async ({ designer }) => {
  const { form } = designer;
  const text = await designer.text();
  const generator = await unfold(form, 'Generator');
  await expect(field(generator, 'Requests')).toHaveValue('cpu=100m,memory=128Mi');
  await field(generator, 'Requests').fill('cpu=1K');
  await expect(field(generator, 'Requests')).toHaveAttribute('aria-invalid', 'true');
  expect(await designer.text()).toBe(text);
  await field(generator, 'Requests').fill('cpu=0.5,memory=128Mi');
  await designer.expectText().toBe(text.replace('100m', '500m'));

  const names = field(generator, 'Generator');
  await expect(names.getByRole('option')).toHaveCount(9);
  await names.selectOption('cronjob/v1beta1');
  await expect(designer.problems).toContainText('batch/v1');
  await names.selectOption('deployment/apps.v1');
  await designer.expectText().toBe(text.replace('100m', '500m'));
});

test('a bad line in the generator stays, with its error and the lines before it', async ({
  designer,
}) => {
  const { page, form } = designer;
  const env = field(await unfold(form, 'Generator'), 'Environment, one to a line');
  await env.clear();
  await page.keyboard.type('A=1\nB');
  await page.keyboard.press('Tab');
  await designer.select('Service web');
  await designer.select('Deployment web');
  await unfold(form, 'Generator');
  await expect(env).toHaveValue('A=1\nB');
  await expect(env).toHaveAccessibleDescription(/Write “B” as NAME=value/);
  await designer.expectText().toContain('name: A\n');
  await env.press('Control+End');
  await page.keyboard.type('=2');
  await designer.expectText().toMatch(/name: A\n[^]*name: B\n/);
  await expect(env).not.toHaveAttribute('aria-invalid');
});

test('a pasted command fills the form, and can be copied again', async ({ designer }) => {
  const { page, form } = designer;
  const command = 'sudo k -v 1 create deployment api --image=shop/api:2 --replicas=4 --port=8080';
  await page.evaluate((text) => navigator.clipboard.writeText(text), command);
  await field(form, 'Image').press('Control+v');
  await page.getByRole('button', { name: 'Fill the selected object' }).click();
  await expect(field(form, 'Replicas')).toHaveValue('4');
  await designer.expectText().toMatch(/^# Edit here[^]*image: shop\/api:2[^]*readinessProbe/);

  await page.evaluate(() => navigator.clipboard.writeText(''));
  await button(form, 'Copy as a kubectl command').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^kubectl create deployment api[^]*shop\/api:2/);

  await designer.rewrite((await designer.text()).replace('replicas: 4', 'replicas: 4 # at peak'));
  await designer.select('Deployment api');
  await button(form, 'Paste a kubectl command').click();
  await page.getByRole('textbox', { name: 'kubectl command' }).fill('kubectl run a --image=a');
  await page.getByRole('button', { name: 'Fill the selected object' }).click();
  await expect(page.getByText('A Pod has no place for replicas')).toBeVisible();
  await designer.expectText().toMatch(/kind: Pod[^]*# at peak/);
});

test('a CronJob tells its schedule in words, with its next runs in its time zone', async ({
  designer,
}) => {
  const { page, form } = designer;
  await page.clock.setFixedTime('2027-01-01T12:00:00Z');
  await field(form, 'Kind').selectOption('CronJob');
  await field(form, 'Schedule').fill('30 9 * * 1-5');
  await field(form, 'Time zone').fill('Asia/Tokyo');
  await expect(form).toContainText('At 09:30, Monday through Friday');
  await expect(form).toContainText('Next runs: 4 Jan 2027, 09:30 · 5 Jan 2027, 09:30');
  await designer.expectText().toContain('restartPolicy: Never');
  await field(form, 'Schedule').fill('30 2 * * *');
  await field(form, 'Time zone').fill('Europe/Berlin');
  await expect(form).toContainText('The clocks skip 28 Mar 2027, 02:30');
});

test('a companion arrives wired, and a second one is asked about', async ({ designer }) => {
  const { page, form } = designer;
  await button(form, 'Autoscale').click();
  await expect(field(form, 'Named')).toHaveValue('web');
  await expect(field(form, 'Min replicas')).toHaveValue('2');
  expect(await designer.text()).toContain(' replicas: 2');
  await expect(designer.problems).toContainText('drops it to one pod');
  await field(form, 'Target').selectOption('Average per pod');
  await field(form, 'Amount').fill('200m');
  await designer.expectText().toMatch(/type: AverageValue\n +averageValue: 200m\n---/);
  await designer.select('Deployment web');
  await button(form, 'Autoscale').click();
  await page.getByRole('button', { name: 'Show it' }).click();
  await expect(page.getByRole('heading', { name: 'HorizontalPodAutoscaler web' })).toBeVisible();
});

test('renames are followed across files when asked, as one undo step', async ({ designer }) => {
  const { page, form } = designer;
  const secret = (name, key) =>
    `apiVersion: v1\nkind: Secret\nmetadata: {name: ${name}}\nstringData: {${key}: x}\n`;
  const pod = (own, name, key) => `apiVersion: v1
kind: Pod
metadata: {name: ${own}}
spec:
  imagePullSecrets:
    - name: '${name}' # private
  containers:
    - {name: a, image: a, env: [{name: A, valueFrom: {secretKeyRef: {name: ${name}, key: ${key}}}}]}
`;
  const texts = async () => (await designer.workspace()).files.map(({ text }) => text);
  const users = (...names) => [
    `${pod('a', ...names)}---\n${pod('b', ...names)}`,
    `${pod('c', ...names)}---\n${pod('d, namespace: other', 'db', 'pass')}`,
  ];
  const [first, second] = users('db', 'pass');
  await designer.pick({ 'a.yaml': secret('db', 'pass'), 'b.yaml': first, 'c.yaml': second });
  await expect(field(form, 'Name')).toHaveValue('db');
  await field(form, 'Name').fill('vau');
  await field(form, 'Key').fill('word');
  await field(form, 'Name').clear();
  await page.keyboard.type('vault');
  await expect(form).toContainText('Pod a, Pod b and Pod c still refer to an old name.');
  expect(await texts()).toEqual([secret('vault', 'word'), first, second]);

  await button(form, 'Update references').click();
  await expect.poll(texts).toEqual([secret('vault', 'word'), ...users('vault', 'word')]);
  await field(form, 'Name').fill('safe');
  await expect(designer.problems).toContainText('Secret “vault” is now “safe”.');
  await designer.undo();
  await expect(button(form, 'Update references')).toBeHidden();
  await designer.undo();
  await expect.poll(texts).toEqual([secret('vault', 'word'), first, second]);
  await expect(designer.problems).toContainText('Secret “db” is now “vault”.');
  await page.reload();
  await expect(designer.problems).toContainText('The key “pass” of Secret vault is now “word”.');

  await field(form, 'Name').fill('db');
  await field(form, 'Key').fill('pass');
  await field(form, 'Name').fill('safe');
  await expect(button(form, 'Update references')).toBeVisible();
  // Pod d never meant this Secret.
  await field(form, 'Namespace').fill('other');
  await expect(button(form, 'Update references')).toBeHidden();
  await field(form, 'Namespace').clear();
  // The offer stays with its object when that is pushed down the file.
  await designer.command('Add Namespace');
  await button(form, 'Update references').click();
  await expect.poll(async () => (await texts()).slice(1)).toEqual(users('safe', 'pass'));
});

test('a Service and a container stay valid as their settings change', async ({ designer }) => {
  const { form } = designer;
  const security = (settings) => `image: nginx:1.27\n          securityContext: {${settings}}`;
  const profile = 'seccompProfile: {type: Localhost, localhostProfile: a.json}';
  const text = (await designer.text())
    .replace(
      'image: nginx:1.27',
      security(`runAsUser: 0, capabilities: {add: [CHOWN]}, ${profile}`),
    )
    .replace('  ports:\n    - port: 80', '  type: NodePort\n$&\n      nodePort: 30080');
  await designer.open(text);
  await unfold(await unfold(form, 'Containers'), 'Security');
  await button(form, 'Harden').click();
  await designer.expectText().not.toMatch(/CHOWN|runAsUser/);
  await designer.expectText().toContain(profile);
  await field(form, 'Seccomp profile').selectOption('RuntimeDefault');

  await designer.select('Service web');
  await button(form, 'Add port').click();
  await field(form, 'Type').selectOption('ClusterIP');
  await designer.expectText().toMatch(/name: port-80\n[^]*name: port-8080\n/);
  await designer.expectText().not.toMatch(/nodePort|localhostProfile/);
  await expect(designer.verdict).toContainText('accept 2 objects');

  await field(form, 'Name').fill('shop');
  await button(form, 'Route traffic').click();
  await designer.select('Service shop');
  await field(form, 'Name').fill('store');
  await expect(form).toContainText('Ingress shop still refers to an old name.');
});
