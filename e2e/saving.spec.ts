import { readFile } from 'node:fs/promises';
import { Designer, expect, test } from './support/designer.ts';
import { configMap } from './support/manifests.ts';

const TEXT = configMap('a');

async function openTab(context) {
  const designer = new Designer(await context.newPage());
  await designer.goto();
  return designer;
}

const workspaces = (page) => page.getByRole('button', { name: /^Workspaces/ });

/** From here on nothing reaches the database, as in a tab that closes before it can. */
function stallSaves(page) {
  return page.evaluate(() => {
    IDBObjectStore.prototype.get = () => new Promise(() => {});
  });
}

test('a reload while typing loses nothing', async ({ designer, page }) => {
  await designer.open(TEXT);
  await designer.type(['Control+End'], '# first');
  await page.reload();
  await expect(designer.verdict).toContainText('1 object');
  await designer.expectText().toBe(`${TEXT}# first`);

  await stallSaves(page);
  // Other tabs' leftovers that cannot be read must not stand in the way.
  await page.evaluate(() => {
    for (const tab of '0123456789') localStorage.setItem(`manifest-designer/unsaved/${tab}`, '{');
  });
  await designer.type(['Control+End'], ' second');
  await page.reload();
  await expect(designer.verdict).toContainText('1 object');
  await designer.expectText().toBe(`${TEXT}# first second`);
  await expect(workspaces(page)).toHaveText('test');
});

test('a tab closed while typing loses nothing, even if another tab has saved since', async ({
  designer,
  page,
  context,
}) => {
  await designer.open(TEXT);
  await designer.saved();
  const other = await openTab(context);
  await stallSaves(page);
  await designer.type(['Control+End'], '# closed');
  await other.type(['Control+End'], '# open');
  await other.saved();
  await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);

  const next = await openTab(context);
  await next.expectText().toBe(`${TEXT}# closed`);
  await other.page.reload();
  await expect(other.verdict).toContainText('1 object');
  await other.expectText().toBe(`${TEXT}# open`);
});

test('two tabs never overwrite each other', async ({ designer, page, context }) => {
  await designer.open(TEXT);
  await designer.saved();
  const other = await openTab(context);
  await other.type(['Control+End'], '# two');
  await other.saved();
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await designer.expectText().toBe(`${TEXT}# two`);

  await other.type([], '!');
  await other.saved();
  await designer.type(['Control+End'], ' one');
  await expect(designer.alert).toContainText('Another tab changed');
  await designer.saved();
  for (const [tab, text] of [
    [designer, '# two one'],
    [other, '# two!'],
  ] as const) {
    await tab.page.reload();
    await expect(tab.verdict).toContainText('1 object');
    await tab.expectText().toBe(TEXT + text);
  }
});

test('a workspace that another tab deleted comes back whole if it is edited', async ({
  designer,
  page,
  context,
}) => {
  await designer.pick({ 'a.yaml': TEXT, 'b.yaml': configMap('b') });
  await designer.saved();
  const [other, idle] = [await openTab(context), await openTab(context)];
  await workspaces(other.page).click();
  await other.page.getByRole('button', { name: 'Delete a' }).click();
  await other.page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(other.page.getByText('Nothing yet')).toBeVisible();
  await idle.page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(idle.alert).toContainText('Another tab deleted');

  await stallSaves(page);
  await designer.type(['Control+End'], '# typed');
  await page.reload();
  await expect(designer.alert).toContainText('a (copy)');
  await designer.expectText('a.yaml').toBe(`${TEXT}# typed`);
  await designer.expectText('b.yaml').toBe(configMap('b'));
});

test('a word in a chip field is saved as it is typed', async ({ designer, page, context }) => {
  const role = (verbs) =>
    `apiVersion: rbac.authorization.k8s.io/v1\nkind: Role\nmetadata: {name: a}\nrules:\n  - verbs: [${verbs}]\n`;
  await designer.open(role('get'));
  await designer.command('Form');
  const verbs = designer.form.getByLabel(/^Verbs/).and(page.locator('input'));
  await verbs.focus();
  await page.keyboard.type('x');
  await page.keyboard.press('Backspace');
  await designer.expectText().toBe(role('get'));
  await page.keyboard.type('list,patch\nwatch');
  await expect(verbs).toHaveValue('watch');
  await designer.saved();
  await page.close();
  await (await openTab(context)).expectText().toBe(role('get, list, patch, watch'));
});

test('text in a dialog is not called saved, and the tab asks before it closes', async ({
  designer,
  page,
}) => {
  await designer.open(TEXT);
  await designer.saved();
  await designer.command('Rename file');
  await page.getByRole('dialog').getByRole('textbox').fill('other.yaml');
  await expect(page.locator('footer')).not.toContainText('Saved');
  const [prompt] = await Promise.all([
    page.waitForEvent('dialog'),
    page.close({ runBeforeUnload: true }),
  ]);
  await prompt.dismiss();
  await page.keyboard.press('Escape');
  await designer.saved();
});

test('Back and Forward lead between a workspace and a link, each with its own view', async ({
  designer,
  page,
}) => {
  const example = await designer.text();
  const link = await designer.share();
  await page.keyboard.press('Escape');
  await designer.open(TEXT);
  const search = page.getByRole('searchbox', { name: 'Search objects' });
  await search.fill('config');
  await page.goto(link);
  await designer.expectText().toBe(example);
  await expect(search).toHaveValue('');
  await designer.type(['Control+End'], '# mine');
  await page.goBack();
  await designer.expectText().toBe(TEXT);
  await page.goForward();
  await designer.expectText().toBe(`${example}# mine`);
});

test('nodes taken down stay behind, and a new tab opens the workspace used last', async ({
  designer,
  page,
  context,
}) => {
  await designer.type(['Control+End'], '# first');
  const first = await designer.text();
  await designer.choose('New', 'Empty workspace');
  await designer.expectText().toBe('');
  await designer.open(first.replace('# first', '# second'));
  await page.getByRole('tab', { name: 'Placement' }).click();
  await page
    .getByRole('button', { name: /^Take .*down/ })
    .first()
    .click();
  const restore = page.getByRole('button', { name: /^(Restore|Bring)/ }).first();
  await expect(restore).toBeVisible();
  await workspaces(page).click();
  await page.getByRole('button', { name: /^Example/ }).click();
  await designer.expectText().toBe(first);
  await expect(restore).toBeHidden();
  await (await openTab(context)).expectText().toBe(first);
});

test('settings survive later saves that leave them alone', async ({ designer, page }) => {
  await designer.open(TEXT);
  await designer.chooseVersion('1.32');
  await designer.saved();
  await designer.type(['Control+End'], '#');
  await designer.saved();
  await designer.type([], '#');
  await page.reload();
  await designer.expectText().toBe(`${TEXT}##`);
  await expect(designer.verdict).toContainText('Kubernetes 1.32');
});

test('workspaces are kept, listed, renamed and deleted', async ({ designer, page }) => {
  await designer.open(TEXT, 'shop.yaml');
  await designer.choose('New', 'Empty workspace');
  await designer.expectText().toBe('');
  await designer.open(configMap('b'), 'blog.yaml');

  await workspaces(page).click();
  await page.getByRole('button', { name: 'Rename shop' }).click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Name' }).fill('store');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: /^store/ }).click();
  await designer.expectText().toBe(TEXT);

  await workspaces(page).click();
  await page.getByRole('button', { name: 'Delete blog' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/^store/]);
});

test('a full store says so, offers a download, and recovers', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const { origin } = new URL(baseURL);
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  const designer = new Designer(page);
  await designer.goto();
  await designer.open(TEXT);
  await expect(designer.alert).toContainText('storage is full');
  const { bytes } = await designer.download(() =>
    page.getByRole('button', { name: 'Download workspace' }).click(),
  );
  expect(JSON.parse(String(bytes)).workspace.files).toEqual([{ name: 'test.yaml', text: TEXT }]);

  await designer.choose('New', 'Empty workspace');
  await page
    .getByRole('dialog', { name: 'This workspace is not saved' })
    .getByText('Cancel')
    .click();
  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await designer.type(['Control+End'], '#');
  await designer.saved();
  await designer.expectText().toBe(`${TEXT}#`);
});

test('work that a full store refused is offered after a reload', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  await devtools.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(baseURL).origin,
    quotaSize: 1,
  });
  const designer = new Designer(page);
  await designer.goto();
  await designer.open(TEXT);
  await expect(designer.alert).toContainText('storage is full');
  page.on('dialog', (prompt) => void prompt.accept());
  await page.reload();
  const { bytes } = await designer.download(() =>
    page.getByRole('button', { name: 'Download them' }).click(),
  );
  expect(JSON.parse(String(bytes)).workspace.files).toEqual([{ name: 'test.yaml', text: TEXT }]);
});

test('with storage blocked the page works, and warns before it closes', async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage']) Object.defineProperty(window, name, { get });
  });
  const designer = new Designer(page);
  await designer.goto();
  await designer.type(['Control+End'], '#');
  await expect(designer.alert).toContainText('storage is blocked');
  const [prompt] = await Promise.all([
    page.waitForEvent('dialog'),
    page.close({ runBeforeUnload: true }),
  ]);
  expect(prompt.type()).toBe('beforeunload');
  await prompt.accept();
});

test('a workspace stored in format 1 opens, and one from a newer format is left alone', async ({
  designer,
  page,
}) => {
  const sample = JSON.parse(await readFile('e2e/samples/stored-1.json', 'utf8'));
  const store = async ({ workspaces: headers, files, settings }) => {
    const request = indexedDB.open('manifest-designer');
    await new Promise((resolve) => (request.onsuccess = resolve));
    const transaction = request.result.transaction(request.result.objectStoreNames, 'readwrite');
    for (const header of headers) transaction.objectStore('workspaces').put(header);
    for (const [key, text] of files) transaction.objectStore('files').put(text, key);
    for (const [id, value] of settings) transaction.objectStore('settings').put(value, id);
    await new Promise((resolve) => (transaction.oncomplete = resolve));
  };
  await page.evaluate(store, sample);
  await page.reload();
  await expect(designer.outline.locator('[aria-current="true"]')).toHaveText('ConfigMap b');
  await expect(designer.verdict).toContainText('Kubernetes 1.33');

  sample.workspaces[0].manifestDesigner = 2;
  await page.evaluate(store, sample);
  await page.reload();
  await expect(designer.alert).toContainText('newer Manifest Designer');
});

test.describe('with a service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the page works offline', async ({ designer, page, context }) => {
    await designer.open(TEXT);
    await expect(page.getByText('This page now works offline')).toBeVisible();
    await context.setOffline(true);
    await page.reload();
    await designer.type(['Control+End'], 'datta: 1');
    await expect(designer.verdict).toContainText('would reject');
    expect(await designer.share()).toContain('#w1=');
  });

  test('each tab waits to be asked for an update, and keeps the work', async ({
    designer,
    page,
    context,
  }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.reload();
    await designer.open(TEXT);
    await designer.saved();
    const other = await openTab(context);
    await workspaces(other.page).click();
    for (const tab of [page, other.page]) {
      await tab.waitForFunction(() =>
        performance.getEntriesByType('resource').some(({ name }) => name.includes('workbox')),
      );
    }
    // To the browser, a new address for the script is a new version.
    await page.evaluate(() => navigator.serviceWorker.register('./sw.js?next').then(() => {}));
    await designer.type(['Control+End'], '# kept');
    await Promise.all([
      page.waitForEvent('load'),
      page.getByRole('button', { name: 'Update', exact: true }).click(),
    ]);
    await expect(designer.verdict).toContainText('1 object');
    await designer.expectText().toBe(`${TEXT}# kept`);
    await other.page.getByRole('dialog').getByRole('button', { name: 'Close' }).click();
    await Promise.all([
      other.page.waitForEvent('load'),
      other.page.getByRole('button', { name: 'Update', exact: true }).click(),
    ]);
    await other.expectText().toBe(`${TEXT}# kept`);
  });
});
