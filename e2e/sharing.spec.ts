import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { deflateSync, inflateSync } from 'node:zlib';
import { expect, test } from './support/designer.ts';
import { configMap } from './support/manifests.ts';

const sample = (name: string) => readFile(`e2e/samples/${name}`, 'utf8');
const unpacked = (link: string) =>
  String(inflateSync(Buffer.from(link.split('#w1=')[1], 'base64url')));
const linkTo = (workspace) =>
  `./#w1=${deflateSync(JSON.stringify({ manifestDesigner: 1, name: 'Linked', workspace })).toString('base64url')}`;

test('a link in format 1 restores files, settings and selection, and shares them on', async ({
  freshBrowser,
}) => {
  const expected = JSON.parse(await sample('workspace-1.designer.json'));
  const first = await freshBrowser(`./${await sample('link-1.txt')}`);
  const link = await first.share();
  expect(JSON.parse(unpacked(link))).toEqual(expected);
  const second = await freshBrowser(link);
  expect(await second.workspace()).toEqual(expected.workspace);
  await expect(second.outline.locator('[aria-current="true"]')).toHaveText('ConfigMap b');
});

test('a link never replaces saved work, and edits to it survive a reload', async ({
  designer,
  page,
}) => {
  await designer.open(configMap('mine'));
  await page.goto(linkTo({ files: [{ name: 'a.yaml', text: configMap('theirs') }], settings: {} }));
  await designer.expectText().toBe(configMap('theirs'));
  await designer.type(['Control+End'], '#');
  await page.reload();
  await expect(designer.verdict).toContainText('1 object');
  await designer.expectText().toBe(configMap('theirs', '#'));
  await page.getByRole('button', { name: /^Workspaces/ }).click();
  await page.getByRole('dialog').getByRole('button', { name: /^test/ }).click();
  await designer.expectText().toBe(configMap('mine'));
});

test('a truncated link, and one from a newer format, say so', async ({ freshBrowser }) => {
  const link = await sample('link-1.txt');
  const truncated = await freshBrowser(`./${link.slice(0, -20)}`);
  await expect(truncated.alert).toContainText('damaged or cut short');
  await truncated.expectText().toContain('kind: Deployment');
  const newer = await freshBrowser(`./${link.replace('#w1', '#w2')}`);
  await expect(newer.alert).toContainText('newer Manifest Designer');
});

test('a link that unpacks past the limit is refused', async ({ designer, page }) => {
  const before = await designer.workspace();
  await page.goto(
    linkTo({ files: [{ name: 'a', text: '#'.repeat(100 * 2 ** 20) }], settings: {} }),
  );
  await expect(designer.alert).toContainText('10 MiB');
  expect(await designer.workspace()).toEqual(before);
});

test('Secret values stay out of a link wherever they sit, unless asked for', async ({
  freshBrowser,
}) => {
  const secret = (value: string) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: { name: 'db' },
    stringData: { password: value },
  });
  const annotations = {
    'kubectl.kubernetes.io/last-applied-configuration': JSON.stringify(secret('hidden-1')),
  };
  const texts = [
    JSON.stringify({ ...secret('hidden-2'), metadata: { name: 'db', annotations } }),
    JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [secret('hidden-3')] }),
    'apiVersion: v1\nkind: Secret\nstringData:\n  a: hidden-4\n b: [',
    'apiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec: {containers: [{env: [{name: DB_PASSWORD, value: hidden-6}]}]}',
  ];
  const files = texts.map((text, index) => ({ name: `${index}.yaml`, text }));
  const designer = await freshBrowser(
    linkTo({ files, settings: { baselines: [JSON.stringify(secret('hidden-5'))] } }),
  );
  const { page } = designer;
  expect(unpacked(await designer.share())).not.toContain('hidden');
  await expect(page.getByRole('list', { name: 'Left out' }).getByRole('listitem')).toHaveText([
    /last-applied.*0\.yaml.*hidden-1/,
    /password in Secret db.*0\.yaml.*hidden-2/,
    /1\.yaml/,
    /2\.yaml/,
    /DB_PASSWORD in Pod p/,
    /Baseline 1/,
  ]);
  const { bytes } = await designer.download(() =>
    page.getByRole('button', { name: 'Download workspace file' }).click(),
  );
  expect(String(bytes)).not.toContain('hidden');

  await page.getByRole('checkbox', { name: 'Include Secret values' }).check();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  expect(unpacked(link).match(/hidden/g)).toHaveLength(6);
});

test('the sender puts one value back, and the receiver is told about the other', async ({
  designer,
  page,
  freshBrowser,
}) => {
  const secret = (user: string, config: string) =>
    `apiVersion: v1\nkind: Secret\nmetadata:\n  name: db\ntype: kubernetes.io/dockerconfigjson\nstringData:\n  user: ${user}\n  .dockerconfigjson: ${config}\n---\n${configMap('a')}`;
  await designer.open(secret('alice', `'{"auths": {}}'`));
  const safe = await designer.share();
  const [field, user] = [
    page.getByRole('textbox', { name: 'Link' }),
    page.getByRole('checkbox', { name: 'user in Secret db' }),
  ];
  await user.check();
  await expect(page.getByRole('button', { name: 'Copy', exact: true })).toBeEnabled();
  const link = await field.inputValue();
  await user.uncheck();
  expect(await field.inputValue()).toBe(safe);

  const receiver = await freshBrowser(link);
  await expect(receiver.page.getByText('The sender left Secret values')).toBeVisible();
  await receiver.expectText().toBe(secret('alice', 'LEFT-OUT-OF-LINK'));
  await expect(receiver.verdict).toContainText('1 unchecked');
  await expect(receiver.verdict).not.toContainText('reject');
  await receiver.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await receiver.choose('Export', 'kubectl apply');
  await expect(receiver.page.getByText('would overwrite real values')).toBeVisible();
  expect(await receiver.page.evaluate(() => navigator.clipboard.readText())).not.toContain(
    'kind: Secret',
  );
});

test('a long link offers a workspace file, which opens elsewhere', async ({
  designer,
  page,
  freshBrowser,
}) => {
  await designer.open(configMap('a', `data:\n  a: ${randomBytes(5000).join(' ')}\n`));
  await designer.share();
  await expect(page.getByRole('dialog')).toContainText('chat tools may cut this link short');
  const { name, bytes } = await designer.download(() =>
    page.getByRole('button', { name: 'Download workspace file' }).click(),
  );
  const other = await freshBrowser('./');
  await other.pick({ [name]: bytes });
  await other.expectText().toBe(await designer.text());
});

test('the page asks nothing of another origin, and its policy would stop it', async ({
  designer,
  page,
  context,
  baseURL,
  errors,
}) => {
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  await page.reload();
  await designer.type(['Control+End'], '# https://example.invalid/a');
  await designer.download(() => designer.choose('Export', 'zip'));
  await designer.share();
  expect(requests.length).toBeGreaterThan(3);
  expect(requests.filter((url) => !url.startsWith(baseURL) && !/^(blob|data):/.test(url))).toEqual(
    [],
  );
  expect(errors).toEqual([]);

  // The same test server under another name is another origin.
  const violated = await page.evaluate(
    (url) => {
      fetch(url).catch(() => {});
      return new Promise((resolve) =>
        addEventListener('securitypolicyviolation', (event) => resolve(event.effectiveDirective)),
      );
    },
    baseURL.replace('127.0.0.1', 'localhost'),
  );
  expect(violated).toBe('connect-src');
  await expect.poll(() => errors.length).toBe(2);
  errors.length = 0;
});
