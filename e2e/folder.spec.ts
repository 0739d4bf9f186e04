import { execFileSync } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { Designer, expect, test } from './support/designer.ts';
import { Folder } from './support/folder.ts';

const map = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\n`;
const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const crlf = (text: string) => text.replaceAll('\n', '\r\n');

const statusOf = ({ page }: Designer) => page.getByRole('group', { name: 'Folder' });
const save = ({ page }: Designer) => page.keyboard.press('Control+s');
const press = ({ page }: Designer, name: string) =>
  page.getByRole('button', { name, exact: true }).click();
const returnTo = ({ page }: Designer) => page.evaluate(() => dispatchEvent(new Event('focus')));
const namesIn = async (designer: Designer) =>
  (await designer.workspace()).files.map(({ name }) => name);

async function append(designer: Designer, file: string, text: string) {
  await designer.command(file);
  await expect
    .poll(() => designer.page.evaluate(() => window.manifestDesigner.selection().file))
    .toBe(file);
  await designer.type(['Control+End'], text);
}

async function rename(designer: Designer, name: string) {
  await designer.command('Rename file');
  await designer.page.getByRole('dialog').getByRole('textbox').fill(name);
  await designer.page.keyboard.press('Enter');
  await expect.poll(() => namesIn(designer)).toContain(name);
}

test('saving writes only what changed, as it was encoded, and asks before it deletes', async ({
  designer,
  page,
}) => {
  const others = {
    '.gitignore': 'out/\n',
    'out/built.yaml': map('built'),
    'README.md': 'Words',
    'same.yaml': map('same'),
  };
  const opened = {
    ...others,
    'dos.yaml': crlf(`\uFEFF${map('dos')}`),
    'wide.yaml': utf16(map('wide')),
  };
  const folder = await Folder.openedIn(designer, opened);
  expect(await namesIn(designer)).toEqual(['dos.yaml', 'same.yaml', 'wide.yaml']);
  const before = await folder.files();
  await append(designer, 'dos.yaml', '#a\n');
  await append(designer, 'wide.yaml', '#é');
  await page.reload();
  await expect(statusOf(designer)).toContainText('2 files unsaved');
  await expect(designer.outline.getByLabel('Unsaved')).toHaveCount(2);
  await save(designer);
  const saved = { ...others, 'dos.yaml': crlf(`\uFEFF${map('dos')}#a\n`) };
  await folder.expectFiles({ ...saved, 'wide.yaml': utf16(`${map('wide')}#é`) });
  await expect(statusOf(designer)).toHaveText('Saved to folder');
  expect((await folder.files())['same.yaml']).toEqual(before['same.yaml']);

  await designer.command('wide.yaml');
  await rename(designer, 'README.md');
  await save(designer);
  await expect(page.getByRole('region', { name: 'README.md' }).getByRole('button')).toHaveText([
    'Discard mine',
    'Keep mine as a copy',
  ]);
  await page.keyboard.press('Escape');
  await folder.expectFiles({ ...saved, 'wide.yaml': utf16(`${map('wide')}#é`) });

  await rename(designer, 'new/wide.yaml');
  await save(designer);
  await expect(page.getByRole('dialog', { name: 'Delete 1 file' })).toContainText(
    'wide.yaml, now new/wide.yaml',
  );
  await folder.expectFiles({ ...saved, 'wide.yaml': utf16(`${map('wide')}#é`) });
  await press(designer, 'Delete and save');
  await folder.expectFiles({ ...saved, 'new/wide.yaml': utf16(`${map('wide')}#é`) });
});

test('changes on disk are taken up, and undo does not bring older text back', async ({
  designer,
  page,
}) => {
  const folder = await Folder.openedIn(designer, {
    'a.yaml': map('a'),
    'b.yaml': map('b'),
    'c.yaml': map('c'),
  });
  await append(designer, 'a.yaml', '#saved');
  await save(designer);
  await expect(statusOf(designer)).toHaveText('Saved to folder');
  await append(designer, 'b.yaml', '#unsaved');
  await folder.write({ 'a.yaml': map('pulled'), 'c.yaml': null, 'new/d.yaml': map('d') });
  await expect.poll(() => namesIn(designer)).toEqual(['a.yaml', 'b.yaml', 'new/d.yaml']);
  expect(await designer.text('b.yaml')).toBe(`${map('b')}#unsaved`);
  const undo = page.getByRole('banner').getByRole('button', { name: 'Undo' });
  while (await undo.isEnabled()) await undo.click();
  await expect(statusOf(designer)).toHaveText('Saved to folder');
  expect(await designer.text('a.yaml')).toBe(map('pulled'));
  const redo = page.getByRole('banner').getByRole('button', { name: 'Redo' });
  while (await redo.isEnabled()) await redo.click();
  await save(designer);
  await folder.expectFiles({
    'a.yaml': map('pulled'),
    'b.yaml': `${map('b')}#unsaved`,
    'new/d.yaml': map('d'),
  });
});

test('a conflict overwrites neither side, also after undo, a reload and in two tabs', async ({
  designer,
  page,
  context,
}) => {
  const folder = await Folder.openedIn(designer, { 'a.yaml': map('a') });
  const [mine, theirs] = [`${map('a')}#mine`, `#theirs\n${map('a')}`];
  await append(designer, 'a.yaml', '#mine');
  await folder.write({ 'a.yaml': theirs });
  await save(designer);
  await press(designer, 'Use the disk’s');
  await designer.expectText().toBe(theirs);
  await page.keyboard.press('Escape');
  await designer.undo();
  await page.reload();
  await expect(statusOf(designer)).toContainText('1 conflict');
  await save(designer);
  await expect(page.getByRole('region', { name: 'a.yaml' })).toContainText('-#theirs');
  await folder.expectFiles({ 'a.yaml': theirs });
  expect(await designer.text()).toBe(mine);
  await press(designer, 'Merge both');
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await folder.expectFiles({ 'a.yaml': `${theirs}#mine` });
  await expect(statusOf(designer)).toHaveText('Saved to folder');

  const other = new Designer(await context.newPage());
  await other.goto();
  await expect(statusOf(other)).toHaveText('Saved to folder');
  await append(other, 'a.yaml', '2');
  await append(designer, 'a.yaml', '1');
  const [first, second] = [await designer.text(), await other.text()];
  await save(designer);
  await folder.expectFiles({ 'a.yaml': first });
  await save(other);
  await press(other, 'Keep mine as a copy');
  await other.page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await folder.expectFiles({ 'a.yaml': first, 'a-2.yaml': second });
});

test('a withdrawn permission and a failed write lose nothing', async ({ designer, page }) => {
  const opened = { 'a.yaml': map('a'), 'b.yaml': map('b') };
  const folder = await Folder.openedIn(designer, opened);
  await append(designer, 'a.yaml', '#mine');
  await folder.setFault('denied');
  await save(designer);
  await expect(designer.alert).toContainText('no permission to write');
  await folder.expectFiles(opened);

  await folder.setFault('withdrawn');
  await folder.write({ 'b.yaml': map('pulled') });
  await page.reload();
  await press(designer, 'Reconnect folder');
  await designer.expectText('b.yaml').toBe(map('pulled'));

  await designer.command('b.yaml');
  await rename(designer, 'c.yaml');
  await folder.setFault('full');
  await save(designer);
  await press(designer, 'Delete and save');
  await expect(designer.alert).toContainText('a.yaml was not saved. The disk is full.');
  await folder.expectFiles({ ...opened, 'b.yaml': map('pulled') });
  await expect(statusOf(designer)).toContainText('3 files unsaved');

  await folder.setFault('');
  await save(designer);
  await press(designer, 'Delete and save');
  await folder.expectFiles({ 'a.yaml': `${map('a')}#mine`, 'c.yaml': map('pulled') });
  await expect(designer.alert).toHaveCount(0);

  await page.evaluate(async () =>
    (await navigator.storage.getDirectory()).removeEntry('shop', { recursive: true }),
  );
  await returnTo(designer);
  await expect(statusOf(designer)).toContainText('Find folder');
  expect(await namesIn(designer)).toEqual(['a.yaml', 'c.yaml']);
});

test('a link has neither ignored files that a render needs, nor the text as opened', async ({
  designer,
  freshBrowser,
}) => {
  await Folder.openedIn(designer, {
    '.gitignore': 'local/\n',
    'app/kustomization.yaml':
      'resources: [local/map.yaml, old.yaml]\nconfigMapGenerator: [{name: a, envs: [local/vars]}]\n',
    'app/local/vars': 'COLOUR=teal\n',
    'app/local/map.yaml': map('private'),
    'app/old.yaml': map('earlier'),
  });
  await expect(designer.verdict).toContainText('would accept 3');
  await designer.command('app/old.yaml');
  await designer.type(['Control+End', 'ArrowUp', 'End', 'Control+Backspace'], 'later');
  const other = await freshBrowser(await designer.share());
  const shared = JSON.stringify(await other.workspace());
  expect(shared).toMatch(/later.*COLOUR=/);
  expect(shared).not.toMatch(/teal|private|earlier/);
  await expect(other.verdict).toContainText('unchecked');
  await expect(other.verdict).not.toContainText('reject');
  await expect(statusOf(other)).toHaveCount(0);
});

test('git applies the changes to a folder that was only read', async ({ designer, page }, info) => {
  const cwd = info.outputPath('shop');
  await mkdir(cwd, { recursive: true });
  await writeFile(`${cwd}/wide.yaml`, utf16(map('wide')));
  execFileSync('git', ['init', '-q'], { cwd, stdio: 'pipe' });
  await page.getByLabel('Open folder').setInputFiles(cwd);
  await designer.expectText('shop/wide.yaml').toBeDefined();
  await append(designer, 'shop/wide.yaml', '#a');
  await page.reload();
  const { bytes } = await designer.download(() => designer.choose('Export', 'Download changes'));
  execFileSync('git', ['apply'], { cwd, input: bytes });
  expect(await readFile(`${cwd}/wide.yaml`)).toEqual(utf16(`${map('wide')}#a`));
});
