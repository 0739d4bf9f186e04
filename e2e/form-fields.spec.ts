import { expect, test } from './support/designer.ts';
import { button, chooseFromMenu, field, group, unfold } from './support/form.ts';

const pod = (container = '', spec = '') => `apiVersion: v1
kind: Pod
metadata:
  name: a
spec:
  containers:
    - name: a
      image: nginx:1.27 # pinned
${container}${spec}`;

test('typing keeps the keyboard and every character, and is one undo step', async ({
  designer,
}) => {
  const { page, form } = designer;
  await designer.open(pod());
  const image = field(form, 'Image');
  await image.clear();
  await designer.expectText().not.toContain('image:');
  // On the way, this reads as a boolean, a number and a mapping.
  await image.pressSequentially('no.1e3/y:2');
  await expect(image).toBeFocused();
  await designer.expectText().toBe(pod().replace('nginx:1.27', 'no.1e3/y:2'));
  await page.keyboard.press('Control+z');
  await expect(image).toHaveValue('nginx:1.27');
  await designer.expectText().toBe(pod());
});

test('defaults are placeholders, and clearing leaves no stub', async ({ designer }) => {
  const { form } = designer;
  await designer.open(pod());
  await unfold(form, 'Pod settings');
  await expect(field(form, 'Grace period (s)')).toHaveAttribute('placeholder', '30');
  await unfold(form, 'Containers');
  await unfold(form, 'Resources');
  await field(form, 'CPU limit').fill('500m');
  await unfold(form, 'Security');
  await field(form, 'Read-only root').selectOption('No');
  await designer
    .expectText()
    .toBe(
      pod(
        '      resources:\n        limits:\n          cpu: 500m\n      securityContext:\n        readOnlyRootFilesystem: false\n',
      ),
    );
  await field(form, 'CPU limit').clear();
  await field(form, 'Read-only root').selectOption('');
  await designer.expectText().toBe(pod());
});

test('changing values back restores their spelling', async ({ designer }) => {
  const { form } = designer;
  const text = pod('      workingDir: ""\n      resources: {limits: {cpu: "2", memory: 1e9}}\n');
  await designer.open(text);
  await button(form, 'Expand all').click();
  const values = { 'CPU limit': '2', 'Memory limit': '1000000000', 'Working dir': '' };
  for (const label of Object.keys(values)) await field(form, label).fill('3');
  await designer.expectText().toContain('{cpu: "3", memory: 3}');
  for (const [label, value] of Object.entries(values)) await field(form, label).fill(value);
  await designer.expectText().toBe(text);
});

test('a name is followed only by what held the old one', async ({ designer }) => {
  const { form } = designer;
  await designer.open(pod());
  await field(form, 'Name').fill('b');
  await designer.expectText().toBe(pod().replaceAll('name: a', 'name: b'));

  const nameless = pod().replace('name: a', 'generateName: a');
  await designer.open(nameless, 'nameless.yaml');
  await field(form, 'Name').fill('c');
  await designer
    .expectText('nameless.yaml')
    .toBe(nameless.replace('  generateName', '  name: c\n  generateName'));
});

test('wrongly typed values are explained, and never overwritten', async ({ designer }) => {
  const { form } = designer;
  const text = pod(
    '      resources: [1]\n      env: {A: b}\n      ports: [null, 80]\n      command: ls\n      readinessProbe: 3\n',
    '    - null\n  volumes: [[], null, {name: {a: 1}, emptyDir: 4}]\n  securityContext: x\n',
  );
  await designer.open(text);
  await button(form, 'Expand all').click();
  await expect(field(form, 'CPU limit')).not.toBeEditable();
  await expect(field(form, 'CPU limit')).toHaveAttribute('title', /written as a list/);
  await expect(button(form, 'Add variable')).toBeDisabled();
  await field(form, 'Image').fill('nginx:1.28');
  await designer.expectText().toBe(text.replace('1.27', '1.28'));
});

test('a folded panel counts its findings, and a problem reveals its field', async ({
  designer,
}) => {
  const { form, problems } = designer;
  const variables = Array.from(
    { length: 80 },
    (_, n) => `        - name: ${n === 70 ? 'A=B' : `V${n}`}\n`,
  );
  await designer.open(pod(`      env:\n${variables.join('')}`));
  await expect(group(form, 'Containers').getByLabel('Rejected')).toBeVisible();
  await problems.getByRole('button', { name: /env\[70\]/ }).click();
  const name = field(group(form, 'Variable 71'), 'Name');
  await expect(name).toBeInViewport();
  await expect(name).toHaveAttribute('aria-invalid', 'true');
  await name.fill('A_B');
  await expect(designer.verdict).not.toContainText('reject');
});

test('the editor’s cursor reveals the field, and takes no keyboard', async ({ designer }) => {
  const { page, form } = designer;
  await designer.open(pod('      workingDir: /srv/www\n'));
  await page.getByRole('code').getByText('/srv/www').click();
  await expect(field(form, 'Working dir')).toBeInViewport();
  await expect(field(form, 'Working dir')).not.toBeFocused();
});

test('list items move with their comments, and keys are renamed in place', async ({ designer }) => {
  const { page, form } = designer;
  const [first, second] = ['        - name: A # first\n', '        - name: B\n'];
  const labelled = (labels, env) =>
    pod(`      env:\n${env}`).replace('  name: a\n', `  name: a\n  labels:\n${labels}`);
  await designer.open(labelled('    app: x\n    tier: z # why\n', first + second));
  await unfold(form, 'Containers');
  await button(form, 'Move variable 1').press('ArrowDown');
  await expect(button(form, 'Move variable 2')).toBeFocused();
  await designer.expectText().toContain(second + first);
  await button(form, 'Move variable 2').dragTo(button(form, 'Move variable 1'));
  await designer.expectText().toContain(first + second);
  await designer.undo();

  const key = field(group(form, 'Label 2'), 'Key');
  await key.clear();
  await key.pressSequentially('app');
  await expect(form).toContainText('Another entry has this key');
  await page.keyboard.type('2');
  await designer.expectText().toBe(labelled('    app: x\n    app2: z # why\n', second + first));

  // JavaScript lists a key that reads as a number first.
  await button(form, 'Add label').click();
  await expect(field(group(form, 'Label 3'), 'Key')).toBeFocused();
  await page.keyboard.type('1');
  await page.keyboard.press('Tab');
  await page.keyboard.type('one');
  await designer.expectText().toContain('    app2: z # why\n    "1": one\n');
});

test('typing into an alias asks once', async ({ designer }) => {
  const { page, form } = designer;
  const text = pod('', '    - name: b\n      image: *image\n').replace(
    'image: nginx',
    'image: &image nginx',
  );
  await designer.open(text);
  await unfold(form, 'Containers');
  const image = field(await unfold(form, 'b'), 'Container image');
  await image.press('End');
  await page.keyboard.type('.');
  await page.getByRole('button', { name: 'Edit shared' }).click();
  await expect(image).toBeFocused();
  await page.keyboard.press('End');
  await page.keyboard.type('15');
  await designer.expectText().toBe(text.replace('1.27', '1.27.15'));
});

test('a shared value keeps its anchor and comment, and the question takes no key', async ({
  designer,
}) => {
  const { page, form } = designer;
  const text = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: a
spec:
  replicas: &n 2 # few
  revisionHistoryLimit: *n
  selector:
    matchLabels: &labels {app: a, tier: b}
  template:
    metadata:
      labels: *labels
    spec:
      containers:
        - name: a
          image: &img "a:1" # note
        - name: b
          image: *img
`;
  await designer.open(text);
  let expected = text;
  const expectChange = (from, to) =>
    designer.expectText().toBe((expected = expected.replace(from, to)));

  await field(form, 'Image').clear();
  await button(form, 'Edit shared').click();
  await expectChange('"a:1"', 'null');
  await page.keyboard.type('b:2');
  await expectChange('null', '"b:2"');

  await field(form, 'Replicas').press('End');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('15');
  await expect(field(form, 'Replicas')).toHaveValue('15');
  await page.keyboard.press('Tab');
  await button(page.getByRole('dialog'), 'Edit shared').click();
  await expectChange('&n 2', '&n 15');

  await field(group(form, 'Label 1'), 'Key').press('End');
  await page.keyboard.type('li');
  await button(form, 'Edit shared').click();
  await page.keyboard.type('cation');
  await expectChange('{app:', '{application:');

  await field(form, 'Image').clear();
  await button(form, 'Detach').click();
  await page.keyboard.type('c:3');
  await expectChange(/"b:2"([^]*)\*img/, '"c:3"$1b:2');
});

test('any field of any kind can be reached', async ({ designer }) => {
  const { page, form } = designer;
  const text = 'apiVersion: storage.k8s.io/v1\nkind: StorageClass\nmetadata:\n  name: fast\n';
  await designer.open(text);
  await field(form, 'Provisioner').fill('csi.example.com');
  await chooseFromMenu(group(form, 'Fields'), 'Add field', 'Mount options');
  await expect(field(form, 'Mount options')).toBeFocused();
  await page.keyboard.type('noatime,discard');
  await page.keyboard.press('Enter');
  await designer
    .expectText()
    .toBe(`${text}provisioner: csi.example.com\nmountOptions:\n- noatime\n- discard\n`);
});

test('an object with no schema is edited as it is written', async ({ designer }) => {
  const text =
    'apiVersion: example.com/v1\nkind: Widget\nmetadata:\n  name: a\nspec:\n  size: 1\n  zone: "2"\n';
  await designer.open(text);
  const spec = group(designer.form, 'spec');
  await field(group(spec, 'Entry 1'), 'Value').fill('10');
  await field(group(spec, 'Entry 2'), 'Value').fill('20');
  await designer.expectText().toBe(text.replace('size: 1', 'size: 10').replace('"2"', '"20"'));
});

test('a Secret’s text is edited decoded, and its binary data is left alone', async ({
  designer,
}) => {
  const { form } = designer;
  const text =
    'apiVersion: v1\nkind: Secret\nmetadata:\n  name: a\ndata:\n  password: aHVudGVyMg==\n  seed: AP/+AQ==\n  plain: not base64!\n';
  await designer.open(text);
  const [password, seed] = ['Entry 1', 'Entry 2'].map((row) => field(group(form, row), 'Value'));
  await expect(password).toHaveValue('hunter2');
  await expect(seed).not.toBeEditable();
  await expect(seed).toHaveAttribute('placeholder', 'Binary, 4 bytes');
  await expect(field(group(form, 'Entry 3'), 'Value')).toHaveValue('not base64!');
  const expectStored = (value) =>
    designer.expectText().toBe(text.replace('aHVudGVyMg==', Buffer.from(value).toString('base64')));
  await password.fill('pässword');
  await password.press('Enter');
  await expectStored('pässword');
  await password.pressSequentially('more');
  await expectStored('pässword\nmore');
});
