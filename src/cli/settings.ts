import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { checkFileSize, decodeFile } from '../core/base/bytes.ts';
import { positionFinder } from '../core/base/position.ts';
import { startsTarget } from '../core/files/classify.ts';
import { folderOf } from '../core/render/paths.ts';
import type { Target } from '../core/render/renderer.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { readSettings, type RepositorySettings } from '../core/settings/read.ts';
import { diskTree } from './disk-tree.ts';
import { fullName, nameOf } from './inputs.ts';

/** Its names are full paths. Nothing is checked under settings that were not understood. */
export function loadSettings(location: string): RepositorySettings {
  const shown = nameOf(path.relative('.', location));
  if (!statSync(location).isFile()) throw new Error(`${shown} is not a file.`);
  checkFileSize(shown, statSync(location).size);
  const text = decodeFile(shown, readFileSync(location));
  const settings = readSettings({ name: fullName(location), text }, diskTree());
  const positionOf = positionFinder(text);
  const faults = settings.findings.map(({ range, message }) => {
    const { line, column } = positionOf(range.start);
    return `${shown}:${line}:${column}: error: ${message}`;
  });
  if (faults.length > 0) throw new AggregateError(faults, `Mend ${shown} first.`);
  return settings;
}

/** The listed targets whose chart or kustomization is among the files, named as those are. */
export function targetsAmong(listed: readonly Target[], files: readonly SourceFile[]): Target[] {
  const starts = files.filter(({ name }) => startsTarget(name));
  const folders = new Map(starts.map(({ name }) => [fullName(folderOf(name)), folderOf(name)]));
  const names = new Map(files.map(({ name }) => [fullName(name), name]));
  return listed.flatMap((target) => {
    const folder = folders.get(target.folder);
    if (folder === undefined) return [];
    const nearby = (name: string) =>
      path.isAbsolute(folder) ? name : nameOf(path.relative('.', name));
    const id = (folder || '.') + target.id.slice(target.folder.length);
    const values = target.values?.map((name) => names.get(name) ?? nearby(name));
    return { ...target, id, folder, values };
  });
}
