import { test as base, expect, type Page } from '@playwright/test';

/** The page, as tests use it. */
export class Designer {
  readonly page: Page;
  readonly verdict;
  readonly problems;
  readonly outline;
  readonly form;

  constructor(page: Page) {
    this.page = page;
    this.verdict = page.getByRole('status', { name: 'Verdict' });
    this.problems = page.getByRole('region', { name: 'Problems' });
    this.outline = page.getByRole('navigation', { name: 'Outline' });
    this.form = page.getByRole('region', { name: 'Form', exact: true });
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

  workspace() {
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
