import { smallest } from '../../base/collections.ts';
import type { Intent } from '../../base/intent.ts';
import { itemsAt, type Json, stringAt, stringOf } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { classify, KUSTOMIZATION_NAME } from '../../files/classify.ts';
import {
  type Mention,
  mentionsInConfig,
  mentionsInSettings,
} from '../../files/kustomization-files.ts';
import { treeOf } from '../../render/memory-tree.ts';
import { baseNameOf, folderOf, isWithin, joinPath, relativePath } from '../../render/paths.ts';
import type { SourceFile } from '../../render/tree.ts';
import { editSettingsFile, kustomizationsOf } from './settings-file.ts';

// Files that come, move and go, with the kustomizations that name them kept in step.

type Files = readonly SourceFile[];

/** The new name of each file that moves. One that is deleted has none. */
export type Moves = ReadonlyMap<string, string | undefined>;

function kustomizationAround(files: Files, name: string): SourceFile | undefined {
  const around = [...kustomizationsOf(files)].filter(([folder]) => isWithin(name, folder));
  return smallest(around, ([folder]) => -folder.length)?.[1];
}

export function listedIn(kustomization: SourceFile, name: string): SourceFile {
  const path = relativePath(folderOf(kustomization.name), name);
  return editSettingsFile(kustomization, (fields) => {
    const others = itemsAt(fields, ['resources']);
    const value = others.some((one) => stringOf(one).startsWith('./')) ? `./${path}` : path;
    return [{ op: 'insert', path: ['resources', others.length], value }];
  });
}

/** Lists a manifest that nothing names yet under the `resources` of the nearest kustomization around it. */
export function listResource(files: Files, name: string): Files {
  const nearest = kustomizationAround(files, name);
  if (!nearest || classify(files).get(name)?.role !== 'manifest') return files;
  return files.map((file) => (file === nearest ? listedIn(file, name) : file));
}

/** An entry of `patches` is nothing without its path. An empty kustomization would not build. */
function unlisting(at: Path): Intent {
  const isEntry = at.length === 3 && at[2] === 'path';
  return {
    op: 'remove',
    path: isEntry ? at.slice(0, -1) : at,
    keep: at[0] === 'resources' ? 1 : 0,
  };
}

export const unlistResource = (kustomization: SourceFile, name: string) =>
  editSettingsFile(kustomization, (fields) =>
    mentionsInSettings(fields).flatMap(({ at, path }) =>
      at && joinPath(folderOf(kustomization.name), path) === name ? unlisting(at) : [],
    ),
  );

/** A generator's key is its file's name unless it is given, and pods read it by that key. */
function respelled(written: string, { path, at }: Mention, now: string): string {
  const next = path.startsWith('./') && !now.startsWith('.') ? `./${now}` : now;
  if (at?.at(-2) !== 'files') return next;
  const key = written === path ? baseNameOf(path) : written.slice(0, -path.length - 1);
  return key === baseNameOf(next) ? next : `${key}=${next}`;
}

/** A folder is named for its kustomization, and so goes where that does. */
function withFolders(files: Files, moves: Moves): Moves {
  const all = new Map(moves);
  for (const [folder, { name }] of kustomizationsOf(files)) {
    const to = moves.get(name);
    if (moves.has(name))
      all.set(folder, to && KUSTOMIZATION_NAME.test(to) ? folderOf(to) : to && folder);
  }
  return all;
}

/** Renames and deletes files, and rewrites each path to them, or from them. */
export function moveFiles(files: Files, fileMoves: Moves): Files {
  const [classes, tree, moves] = [classify(files), treeOf(files), withFolders(files, fileMoves)];
  const placeOf = (name: string) => (moves.has(name) ? moves.get(name) : name);
  const relisted = new Set<string>();

  function follow(fields: Json, mention: Mention, folder: string): Intent[] {
    const { at, path, role } = mention;
    const old = joinPath(folder, path);
    const [from, to] = [placeOf(folder) ?? folder, placeOf(old)];
    const isKnown = tree.read(old) ?? tree.list(old) ?? path.startsWith('..');
    if (!at || !isKnown || (from === folder && to === old)) return [];
    if (to === undefined) return [unlisting(at)];
    // kustomize reads no file outside the folder, so the resource joins the kustomization around it.
    if (role === 'resource' && fileMoves.has(old) && isWithin(old, folder) && !isWithin(to, from)) {
      relisted.add(to);
      return [unlisting(at)];
    }
    const value = respelled(stringAt(fields, at) ?? '', mention, relativePath(from, to));
    return [{ op: 'set', path: at, value }];
  }

  /** A manifest that its kustomization leaves out stays out, unless it moves to another. */
  function hasNewHome(old: string, now: string): boolean {
    const [from, to] = [old, now].map((name) => kustomizationAround(files, name));
    return from !== to && !(from && moves.has(from.name));
  }

  const moved = files.flatMap((file) => {
    const name = placeOf(file.name);
    if (name === undefined) return [];
    const { role, folder = '', includes } = classes.get(file.name) ?? {};
    if (role === 'manifest' && name !== file.name && hasNewHome(file.name, name))
      relisted.add(name);
    const renamed = name === file.name ? file : { ...file, name };
    const mentionsIn = role === 'kustomization' ? mentionsInSettings : mentionsInConfig;
    const isAffected = includes
      ? [folder, ...includes].some((one) => moves.has(one))
      : role === 'transformer';
    if (!isAffected) return renamed;
    // The last first, as a removal shifts the items after it.
    return editSettingsFile(renamed, (fields) =>
      mentionsIn(fields)
        .toReversed()
        .flatMap((mention) => follow(fields, mention, folder)),
    );
  });
  return [...relisted].reduce<Files>(listResource, moved);
}
