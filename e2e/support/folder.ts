import type { Page } from '@playwright/test';
import { type Designer, expect } from './designer.ts';

type Fault = 'withdrawn' | 'denied' | 'full';

/** Runs in the page. The picker gives a real handle, from the origin-private file system. */
function standInForPicker() {
  if (!isSecureContext) return;
  window.showDirectoryPicker = async () =>
    (await navigator.storage.getDirectory()).getDirectoryHandle('shop', { create: true });
  const fault = () => localStorage.getItem('fault');
  const isLocked = () => fault() === 'withdrawn' || fault() === 'denied';
  const writing = new WeakMap();
  const createWritable = Reflect.get(FileSystemFileHandle.prototype, 'createWritable');
  const close = Reflect.get(FileSystemWritableFileStream.prototype, 'close');
  Object.assign(FileSystemHandle.prototype, {
    queryPermission: async () => (isLocked() ? 'prompt' : 'granted'),
    async requestPermission() {
      if (fault() === 'withdrawn') localStorage.removeItem('fault');
      return isLocked() ? 'denied' : 'granted';
    },
  });
  FileSystemFileHandle.prototype.createWritable = async function (options) {
    if (options) return createWritable.call(this);
    if (isLocked()) throw new DOMException('Withdrawn', 'NotAllowedError');
    const stream = await createWritable.call(this);
    writing.set(stream, this.name);
    return stream;
  };
  FileSystemWritableFileStream.prototype.close = async function () {
    if (fault() === 'full' && writing.has(this))
      throw new DOMException('Full', 'QuotaExceededError');
    return close.call(this);
  };
}

/** The folder that the picker gives, as another program sees it. */
export class Folder {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  static async openedIn(designer: Designer, files: Record<string, string | Uint8Array>) {
    const { page } = designer;
    await page.context().addInitScript(standInForPicker);
    await page.evaluate(standInForPicker);
    const folder = new Folder(page);
    await folder.write(files);
    await designer.choose('Open', 'Folder…');
    await expect(page.getByRole('group', { name: 'Folder' })).toHaveText('Saved to folder');
    return folder;
  }

  /** `null` deletes a file. */
  async write(files: Record<string, string | Uint8Array | null>) {
    const entries = Object.entries(files).map(([name, content]) => [
      name,
      content === null ? null : Buffer.from(content).toString('latin1'),
    ]);
    await this.page.evaluate(async (all) => {
      for (const [name, content] of all) {
        let folder = await window.showDirectoryPicker();
        const parts = name.split('/');
        for (const part of parts.slice(0, -1))
          folder = await folder.getDirectoryHandle(part, { create: true });
        if (content === null) await folder.removeEntry(parts.at(-1));
        else {
          const file = await folder.getFileHandle(parts.at(-1), { create: true });
          // With options, it passes by the faults.
          const stream = await file.createWritable({});
          await stream.write(Uint8Array.from(content, (character) => character.charCodeAt(0)));
          await stream.close();
        }
      }
    }, entries);
  }

  /** Each file's bytes as Latin-1, and when it was written. */
  files(): Promise<Record<string, { bytes: string; at: number }>> {
    return this.page.evaluate(async () => {
      const files = {};
      async function walk(folder, path) {
        for await (const entry of folder.values()) {
          if (entry.kind === 'directory') await walk(entry, `${path}${entry.name}/`);
          else {
            const file = await entry.getFile();
            const bytes = String.fromCharCode(...new Uint8Array(await file.arrayBuffer()));
            files[path + entry.name] = { bytes, at: file.lastModified };
          }
        }
      }
      await navigator.locks.request('manifest-designer/folder', async () =>
        walk(await window.showDirectoryPicker(), ''),
      );
      return files;
    });
  }

  /** Retries until the folder holds exactly these. */
  async expectFiles(files: Record<string, string | Uint8Array>) {
    const contents = async () =>
      Object.entries(await this.files()).map(([name, { bytes }]) => [name, bytes]);
    await expect
      .poll(async () => Object.fromEntries(await contents()))
      .toEqual(
        Object.fromEntries(
          Object.entries(files).map(([name, one]) => [name, Buffer.from(one).toString('latin1')]),
        ),
      );
  }

  async setFault(fault: Fault | '') {
    await this.page.evaluate((value) => localStorage.setItem('fault', value), fault);
  }
}
