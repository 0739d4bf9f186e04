import AxeBuilder from '@axe-core/playwright';
import { Designer, expect, test } from './support/designer.ts';
import { configMap, configMaps } from './support/manifests.ts';

const MISSPELT = configMap('a', 'datta: {}\n');

test('a finding marks its token, follows edits, and its fix is one undo step', async ({
  designer,
}) => {
  await designer.open(MISSPELT);
  await expect(designer.verdict).toContainText('would reject 1 object');
  await designer.expectMarked('error').toEqual(['datta']);
  await designer.type(['Control+Home'], '# note\n');
  await designer.expectMarked('error').toEqual(['datta']);
  await designer.problems.getByRole('button', { name: 'Rename to data' }).click();
  await designer.expectText().toBe(`# note\n${configMap('a', 'data: {}\n')}`);
  await expect(designer.page.locator('.edit-flash')).toHaveCount(1);
  await designer.expectMarked('error').toEqual([]);
  await designer.undo();
  await designer.expectText().toBe(`# note\n${MISSPELT}`);
  await designer.type(['Control+z']);
  await designer.expectText().toBe(MISSPELT);
  await designer.type(['Control+Shift+z', 'Control+y']);
  await expect(designer.verdict).toContainText('would accept 1 object');
});

test('all safe fixes are one undo step', async ({ designer, page }) => {
  const text = configMaps(3, 'Data: {}\nImmutable: true\n');
  await designer.open(text);
  await page.getByRole('button', { name: 'Fix all safe (6)' }).click();
  await designer.expectText().toBe(configMaps(3, 'data: {}\nimmutable: true\n'));
  await designer.undo();
  await designer.expectText().toBe(text);
});

test('a fix through an alias asks first', async ({ designer, page }) => {
  const item = (name: string, rest: string) =>
    `- {apiVersion: v1, kind: ConfigMap, metadata: ${rest.replace('NAME', name)}}\n`;
  const text = `apiVersion: v1\nkind: List\nitems:\n${item('a', '&m {name: NAME, lables: {}}')}${item('b', '*m')}`;
  await designer.open(text);
  await designer.problems.getByRole('button', { name: 'Rename to labels' }).last().click();
  await page.getByRole('button', { name: 'Edit shared' }).click();
  await designer.expectText().toBe(text.replace('lables', 'labels'));
});

test('advice is silenced for one object or everywhere, and brought back', async ({
  designer,
  page,
}) => {
  const pod = (name: string) =>
    `apiVersion: v1\nkind: Pod\nmetadata: {name: ${name}}\nspec:\n  containers: [{name: c, image: nginx, resources: {requests: {cpu: 1, memory: 1Gi}}}]\n`;
  await designer.open(['a', 'b', 'c'].map(pod).join('---\n'));
  const silence = designer.problems.getByRole('button', { name: 'Silence' });
  for (const [item, left] of [
    ['for this object', 2],
    ['everywhere', 0],
  ] as const) {
    await silence.first().click();
    await page.getByRole('menuitem', { name: item }).click();
    await expect(silence).toHaveCount(left);
  }
  await designer.choose('2 silenced', 'Everywhere');
  await expect(silence).toHaveCount(2);
});

test('the editor keeps a byte-order mark and mixed line ends', async ({ designer }) => {
  const text =
    '\uFEFFapiVersion: v1\r\nkind: ConfigMap # 😀\nmetadata:\r\n  name: a\r\ndatta: {}\n';
  await designer.open(text);
  await designer.expectMarked('error').toEqual(['datta']);
  await designer.type(['Control+Home'], '# a\n');
  await designer.type(['Control+End'], '# b\n');
  await designer.expectText().toBe(`\uFEFF# a\r\n${text.slice(1)}# b\n`);
});

test('the cursor, the outline and Problems follow each other', async ({ designer, page }) => {
  await designer.open(`${configMaps(2000)}---\n${MISSPELT}`);
  const current = designer.outline.locator('[aria-current="true"]');
  await designer.type(['Control+End']);
  await expect(current).toHaveText('ConfigMap a');
  expect(await designer.outline.getByRole('button').count()).toBeLessThan(100);

  await page.getByRole('searchbox', { name: 'Search objects' }).fill('config 1234');
  await designer.select('ConfigMap map-1234');
  await designer.type(['ArrowDown', 'ArrowDown', 'ArrowDown', 'End'], 'x');
  await expect(current).toHaveText('ConfigMap map-1234x');

  await designer.problems.getByRole('button', { name: /^Rejected/ }).click();
  await expect(designer.editor).toBeFocused();
  await page.keyboard.type('#');
  await designer.expectText().toMatch(/#datta: \{\}\n$/);
});

test('the arrow keys move through the outline', async ({ designer, page }) => {
  await designer.open(configMaps(300));
  await designer.select('ConfigMap map-0');
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowUp');
  await expect(designer.outline.getByRole('button', { name: 'map-298' })).toBeFocused();
  await expect(designer.outline.locator('[aria-current="true"]')).toHaveText('ConfigMap map-298');
});

test('the arrow keys move through tabs, round the ends', async ({ designer, page }) => {
  await designer.open(configMap('a'));
  const tabs = page.getByRole('tablist', { name: 'Text' });
  await tabs.getByRole('tab', { name: 'YAML' }).focus();
  const steps = { ArrowLeft: 'Changes', ArrowRight: 'YAML', End: 'Changes', Home: 'YAML' };
  for (const [key, name] of Object.entries(steps)) {
    await page.keyboard.press(key);
    await expect(tabs.getByRole('tab', { name, selected: true })).toBeFocused();
    await expect(page.getByRole('tabpanel', { name })).toBeVisible();
  }
});

test('a menu works by keyboard, from its first use on', async ({ designer, page }) => {
  await designer.open(MISSPELT);
  const button = page.getByRole('button', { name: 'Export' });
  await button.focus();
  for (const key of ['Enter', 'ArrowDown']) {
    await page.keyboard.press(key);
    await expect(page.getByRole('menuitem').first()).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(button).toBeFocused();
    // Ariakit closes a menu once more two frames after Escape, sooner than a person can type.
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }
});

test('names and messages stay text', async ({ designer, page }) => {
  const name = '<img src=x>[a](https://example.invalid)';
  await designer.open(configMap(JSON.stringify(name), `"${name}": 1\n`));
  await expect(designer.outline).toContainText(name);
  const { x, y } = await page.locator('.finding-error').last().boundingBox();
  const hover = page.locator('.monaco-hover:visible');
  // Monaco starts to follow the pointer a moment after it first shows.
  await expect(async () => {
    await page.mouse.move(x + 40, y + 10);
    await page.mouse.move(x + 20, y + 10, { steps: 3 });
    await expect(hover).toContainText(name, { timeout: 2000 });
  }).toPass();
  await expect(hover.locator('a, img')).toHaveCount(0);
});

test('the verdict and the text are there without the editor', async ({ page, errors }) => {
  const { promise: mayFail, resolve: fail } = deferred();
  await page.route(/MonacoEditor.*\.js/, (route) => mayFail.then(() => route.abort()));
  const designer = new Designer(page);
  await designer.goto();
  await expect(designer.verdict).toContainText('2 objects');
  const preview = page.getByRole('textbox', { name: 'YAML preview' });
  await expect(preview).toHaveValue(/kind: Deployment/);
  fail();
  await expect(page.getByText('The editor could not start')).toBeVisible();
  await expect(preview).toHaveValue(/kind: Deployment/);
  await page.unrouteAll();
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(designer.editor).toBeAttached();
  errors.length = 0;
});

test('a menu, a dialog and a pane that failed to load come when tried again', async ({
  designer,
  page,
  context,
  errors,
}) => {
  await expect(designer.editor).toBeAttached();
  await expect(designer.form.getByRole('textbox', { name: 'Image' }).first()).toBeVisible();
  await page.waitForLoadState('networkidle');
  const again = page.getByRole('button', { name: 'Try again' });
  for (const [opener, part] of [
    [page.getByRole('button', { name: 'Export' }), page.getByRole('menu')],
    [page.getByRole('button', { name: 'Share' }), page.getByRole('textbox', { name: 'Link' })],
    [page.getByRole('tab', { name: 'Stored' }), page.getByRole('list', { name: 'Legend' })],
  ]) {
    await context.setOffline(true);
    await opener.click();
    await again.click();
    await expect(again).toBeVisible();
    await expect(designer.form).toBeInViewport({ ratio: 0.9 });
    await context.setOffline(false);
    await again.click();
    await expect(part).toBeAttached();
    await expect(again).toBeHidden();
    await page.keyboard.press('Escape');
  }
  const countRules = (links) => links.map(({ sheet }) => sheet.cssRules.length);
  expect(await page.locator('link[rel=stylesheet]').evaluateAll(countRules)).not.toContain(0);

  // As after a new version has taken the old files away.
  await page.route(/WorkspacesDialog.*\.js/, (route) => route.fulfill({ status: 404 }));
  await page.getByRole('button', { name: /^Workspaces/ }).click();
  await again.click();
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Reload' }).click(),
  ]);
  errors.length = 0;
});

test('a comment above the first separator goes with the first object', async ({ designer }) => {
  await designer.open(`# Licence\n---\n${configMaps(2)}`);
  const heading = designer.form.getByRole('heading').first();
  await expect(heading).toContainText('map-0');
  for (const goToTop of [
    () => designer.type(['Control+Home']),
    () => designer.select('test.yaml'),
  ]) {
    await designer.select('map-1');
    await goToTop();
    await expect(heading).toContainText('map-0');
  }
});

function deferred() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}

test('a crashed worker is replaced', async ({ designer, page, errors }) => {
  const worker = page.workers().find((one) => /\/worker-/.test(one.url()));
  const ended = worker.waitForEvent('close');
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('crash'))));
  await ended;
  await designer.open(MISSPELT);
  await expect(designer.verdict).toContainText('would reject 1 object');
  errors.length = 0;
});

test('a stuck worker is replaced', async ({ designer, page }) => {
  await page.clock.install();
  const worker = page.workers().find((one) => /\/worker-/.test(one.url()));
  await worker.evaluate(() => void (self.postMessage = () => {}));
  await designer.open(MISSPELT);
  await page.clock.fastForward(20_000);
  await expect(designer.verdict).toContainText('would reject 1 object');
});

test('on a narrow screen the panes are tabs', async ({ designer, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await designer.open(MISSPELT);
  await page.getByRole('tab', { name: 'Results' }).click();
  await designer.problems.getByRole('button', { name: /^Rejected/ }).click();
  await expect(designer.editor).toBeFocused();
  await designer.expectMarked('error').toEqual(['datta']);
  expect(await page.evaluate(() => document.body.scrollWidth)).toBe(390);
});

test('a fix shows its whole title, and pinned line numbers line up', async ({ designer, page }) => {
  await designer.open(
    configMap('a', `data:\n${Array.from({ length: 80 }, (_, i) => `  k${i}: x\n`).join('')}`),
  );
  await designer.type(['Control+End']);
  const rightOf = (selector) =>
    page
      .locator(selector)
      .last()
      .evaluate((number) => {
        const range = document.createRange();
        range.selectNodeContents(number);
        return Math.round(range.getBoundingClientRect().right);
      });
  // Monaco draws both again as it scrolls, and one that has just been replaced is nowhere.
  await expect(async () => {
    const pinned = await rightOf('.sticky-line-number-inner');
    expect(pinned).toBeGreaterThan(0);
    expect(pinned).toBe(await rightOf('.margin .line-numbers'));
  }).toPass({ timeout: 20_000 });

  await designer.rewrite(
    'apiVersion: extensions/v1beta1\nkind: Deployment\nmetadata: {name: a}\nspec: {template: {metadata: {labels: {a: b}}}}\n',
  );
  const fix = designer.problems.getByRole('button', { name: /^Migrate.*defaults$/ });
  const isCut = (button) =>
    [button, ...button.children].some((one) => one.scrollWidth > one.clientWidth);
  expect(await fix.evaluate(isCut)).toBe(false);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 480 }, isMobile: true, hasTouch: true });

  test('controls fit a finger, a problem comes into view, and a tapped mark explains itself', async ({
    designer,
    page,
  }) => {
    const image = designer.form.getByRole('textbox', { name: 'Image' }).first();
    await expect(image).toHaveCSS('font-size', '16px');
    for (const control of [image, ...(await page.getByRole('banner').locator('button').all())])
      expect((await control.boundingBox()).height).toBeGreaterThanOrEqual(44);

    await image.fill('');
    await page.getByRole('tab', { name: 'Results' }).tap();
    await designer.problems.getByRole('button', { name: /^Rejected/ }).tap();
    await designer.expectMarked('error').toEqual(['name: web']);
    const hover = page.locator('.monaco-hover:visible');
    for (const mark of ['.finding-error', '.finding-glyph-error']) {
      const { x, y } = await page.locator(mark).boundingBox();
      await page.touchscreen.tap(x + 10, y + 10);
      await expect(hover).toContainText('Rejected');
      await page.keyboard.press('Escape');
      await expect(hover).toHaveCount(0);
    }
  });
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`the page passes an accessibility check in ${colorScheme}`, async ({ designer, page }) => {
    await page.emulateMedia({ colorScheme });
    await designer.open(MISSPELT);
    await designer.expectMarked('error').toEqual(['datta']);
    const { violations } = await new AxeBuilder({ page }).withTags(['wcag2a', 'wcag2aa']).analyze();
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ).toEqual([]);
  });
}
