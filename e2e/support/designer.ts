import { readFile } from 'node:fs/promises';
import { test as base, expect, type Page } from '@playwright/test';

/** The page, as tests use it. */
export class Designer {
  readonly page: Page;
  readonly verdict;
  readonly problems;
  readonly outline;
  readonly form;
  readonly editor;
  readonly alert;

  constructor(page: Page) {
    this.page = page;
    this.verdict = page.getByRole('status', { name: 'Verdict' });
    this.problems = page.getByRole('region', { name: 'Problems' });
    this.outline = page.getByRole('navigation', { name: 'Outline' });
    this.form = page.getByRole('region', { name: 'Form', exact: true });
    // Monaco keeps empty alerts of its own.
    this.alert = page.getByRole('alert').filter({ hasText: /\S/ });
    this.editor = page.getByRole('textbox', { name: 'YAML', exact: true });
  }

  async goto(url = './') {
    await this.page.goto(url);
    await expect(this.verdict).not.toHaveText('Checking…');
  }

  /** Picks files by name in "Open files", and does not wait for the outcome. */
  async pick(files: Record<string, string | Uint8Array>) {
    const picked = Object.entries(files).map(([name, content]) => ({
      name,
      mimeType: 'application/octet-stream',
      buffer: Buffer.from(content),
    }));
    await this.page.getByLabel('Open files', { exact: true }).setInputFiles(picked);
  }

  /** Opens text as a file. The first file replaces the example; later ones need new names. */
  async open(text: string, name = 'test.yaml') {
    await this.pick({ [name]: text });
    await this.expectText(name).toBe(text);
  }

  async workspace() {
    // After a reload, the page's start outlasts the load event.
    await this.page.waitForFunction(() => window.manifestDesigner);
    return this.page.evaluate(() => window.manifestDesigner.workspace());
  }

  /** The exact text of a file, by default the first. */
  async text(name?: string): Promise<string | undefined> {
    const { files } = await this.workspace();
    return files.find((file) => name === undefined || file.name === name)?.text;
  }

  /** Retries: `await designer.expectText().toContain('replicas: 3')`. */
  expectText(name?: string) {
    return expect.poll(() => this.text(name));
  }

  /** Selects an object in the outline, such as `Service web`. */
  async select(object: string) {
    await this.outline.getByRole('button', { name: object }).first().click();
  }

  /** Focuses the editor, presses the keys in turn, then types the text. */
  async type(keys: string[], text = '') {
    await this.editor.focus();
    for (const key of keys) await this.page.keyboard.press(key);
    await this.page.keyboard.type(text);
  }

  /** Pastes a text over the whole of the file in the editor. */
  async rewrite(text: string) {
    await this.page.getByRole('tab', { name: 'YAML' }).click();
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.type(['Control+a', 'Control+v']);
    await this.expectText().toBe(text);
  }

  /** Retries. The pieces of text in view that the editor marks for a source, such as `error`. */
  expectMarked(source: string) {
    const textUnder = (markers: Element[]) =>
      markers.map((marker) => {
        const { left, right, top, height } = marker.getBoundingClientRect();
        const [from, to] = [left + 1, right - 1].map((x) =>
          document.caretRangeFromPoint(x, top + height / 2),
        );
        if (from && to) from.setEnd(to.startContainer, to.startOffset);
        return String(from).replaceAll('\u00a0', ' ');
      });
    return expect.poll(() => this.page.locator(`.finding-${source}`).evaluateAll(textUnder));
  }

  /** Chooses an item from a menu, such as `Export`. */
  async choose(menu: string, item: string) {
    await this.page.getByRole('button', { name: menu, exact: true }).click();
    await this.page.getByRole('menuitem', { name: item }).click();
  }

  async chooseVersion(version: string) {
    await this.page.getByRole('button', { name: /^Kubernetes 1/ }).click();
    await this.page.getByRole('menuitemradio', { name: version }).click();
  }

  /** Opens the comparison of two versions, and returns its dialog. */
  async compareVersions() {
    await this.page.getByRole('button', { name: /^Kubernetes 1/ }).click();
    await this.page.getByRole('menuitem', { name: 'Compare versions' }).click();
    return this.page.getByRole('dialog', { name: 'Compare versions' });
  }

  /** Opens the Cluster dialog, and returns it. */
  async openCluster() {
    await this.page.getByRole('button', { name: /^Cluster…/ }).click();
    return this.page.getByRole('dialog', { name: 'Cluster' });
  }

  /** Runs the command palette's best match for `query`. */
  async command(query: string) {
    await this.page.keyboard.press('Control+k');
    await this.page.getByRole('combobox', { name: 'Command or object' }).fill(query);
    await this.page.keyboard.press('Enter');
  }

  /** The file that `action` downloads. */
  async download(action: () => Promise<void>) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  /** Opens the Share dialog, and returns its link. */
  async share() {
    await this.page.getByRole('button', { name: 'Share' }).click();
    return this.page.getByRole('textbox', { name: 'Link' }).inputValue();
  }

  async saved() {
    await expect(
      this.page.getByRole('contentinfo').getByText('Saved', { exact: true }),
    ).toBeVisible();
  }

  async undo() {
    await this.page.getByRole('banner').getByRole('button', { name: 'Undo' }).click();
  }
}

interface Fixtures {
  /** Uncaught errors and console errors, of every tab. Any left at the end fail the test. */
  errors: string[];
  /** The page, open on its example. */
  designer: Designer;
  /** Opens an address in a browser that has never seen the page. */
  freshBrowser: (url: string) => Promise<Designer>;
}

function collectErrors(context, errors: string[]) {
  context.on('weberror', (error) => errors.push(String(error.error().stack)));
  context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
}

export const test = base.extend<Fixtures>({
  errors: [
    async ({ context }, provide) => {
      const errors: string[] = [];
      collectErrors(context, errors);
      await provide(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
  designer: async ({ page }, provide) => {
    const designer = new Designer(page);
    await designer.goto();
    await provide(designer);
  },
  freshBrowser: async ({ browser, errors }, provide) => {
    const context = await browser.newContext();
    collectErrors(context, errors);
    await provide(async (url) => {
      const designer = new Designer(await context.newPage());
      await designer.goto(url);
      return designer;
    });
    await context.close();
  },
});

export { expect };
