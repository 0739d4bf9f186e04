import { isObject, setOwn } from '../../core/base/json.ts';
import { splitDocuments } from '../../core/yaml/split.ts';
import { snapshotSchema } from '../../persist/restore.ts';
import type { Snapshot } from '../../persist/workspace.ts';
import { cleanDocument } from './document.ts';

export interface Remark {
  /** A file's name, or the setting that holds the text. */
  place: string;
  text: string;
}

export interface Shareable {
  snapshot: Snapshot;
  leftOut: Remark[];
}

/** Work goes in slices this long, so that the page stays responsive. */
const SLICE_MS = 12;

/** The snapshot without Secret values and credentials, in its files or in any text among its settings. */
export async function makeShareable(original: Snapshot): Promise<Shareable> {
  const leftOut: Remark[] = [];
  let sliceEnd = performance.now() + SLICE_MS;

  async function cleanText(whole: string, place: string): Promise<string> {
    let result = '';
    for (const { start, end } of splitDocuments(whole)) {
      const cleaned = cleanDocument(whole.slice(start, end));
      result += cleaned.text;
      for (const text of cleaned.leftOut) leftOut.push({ place, text });
      if (performance.now() < sliceEnd) continue;
      await new Promise((resume) => setTimeout(resume));
      sliceEnd = performance.now() + SLICE_MS;
    }
    return result;
  }

  // Every string is treated as YAML, so that a new setting is covered from the day it is added.
  async function cleanSetting(value: unknown, place?: string): Promise<unknown> {
    if (typeof value === 'string') return cleanText(value, place ?? 'settings');
    if (Array.isArray(value)) {
      const items = [];
      for (const item of value) items.push(await cleanSetting(item, place));
      return items;
    }
    if (!isObject(value)) return value;
    const copy: Record<string, unknown> = {};
    for (const [key, child] of Object.entries(value)) {
      setOwn(copy, key, await cleanSetting(child, place ?? key));
    }
    return copy;
  }

  const files = [];
  for (const { name, text } of original.workspace.files) {
    files.push({ name, text: await cleanText(text, name) });
  }
  const settings = await cleanSetting(original.workspace.settings);
  const snapshot = snapshotSchema.parse({ ...original, workspace: { files, settings } });
  return { snapshot, leftOut };
}
