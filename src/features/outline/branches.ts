import { append } from '../../core/base/collections.ts';
import { PLAIN } from '../../core/render/object.ts';
import { baseNameOf, folderOf } from '../../core/render/paths.ts';
import { remembered } from '../../core/base/memo.ts';
import { allProblems, type Findings, reportsByTarget } from '../../state/analysis.ts';
import { inReadingOrder } from '../../state/project.ts';
import { nameOfTarget, shortPath } from '../../state/targets.ts';
import { matcherFor } from '../../ui/lists/search.ts';
import type { Tone } from '../../ui/feedback/SourceIcon.tsx';
import { gravest, toneOfAll, toneOfTarget } from '../../ui/feedback/tones.ts';
import type { ObjectReport } from '../../worker/report.ts';
import { describe, type OutlineRow } from './rows.ts';

/** A folder, a file or a target. */
export interface Branch {
  type: 'folder' | 'file' | 'target';
  /** The whole name of the folder or file, or the target's id. */
  path: string;
  label: string;
  tone?: Tone;
  /** That of all that it holds too. */
  gravestTone?: Tone;
  branches: Branch[];
  objects: readonly ObjectReport[];
}

export const keyOf = ({ type, path }: Pick<Branch, 'type' | 'path'>) =>
  type === 'file' ? path : `${path}/`;

const { compare } = new Intl.Collator('en', { numeric: true });
const inOrder = (a: Branch, b: Branch) =>
  Number(a.type === 'file') - Number(b.type === 'file') || compare(a.label, b.label);

/** Sorts what a branch holds, takes on its gravest verdict, and joins a folder to a lone one in it. */
function tidied(branch: Branch): Branch {
  const branches = branch.branches.map(tidied).sort(inOrder);
  const [only, other] = branches;
  if (branch.type === 'folder' && only && !other && only.type !== 'file')
    return { ...only, label: `${branch.label}/${only.label}` };
  const tones = [branch.tone, ...branches.map(({ gravestTone }) => gravestTone)];
  return { ...branch, branches, gravestTone: gravest(tones) };
}

/** A target stands for its folder, and holds the targets that are further down. */
function inFolders(leaves: readonly Branch[]): Branch[] {
  const top: Branch[] = [];
  const folders = new Map([
    ['', top],
    ['/', top],
  ]);
  for (const { type, path, branches } of leaves) if (type === 'target') folders.set(path, branches);
  const contentsOf = (path: string): Branch[] =>
    remembered(folders, path, () => {
      const branches: Branch[] = [];
      const label = baseNameOf(path);
      contentsOf(folderOf(path)).push({ type: 'folder', path, label, branches, objects: [] });
      return branches;
    });
  for (const leaf of leaves) contentsOf(folderOf(leaf.path)).push(leaf);
  const isOpenedFolder = ({ type, path }: Branch) => type === 'folder' && !shortPath(`${path}/`);
  return top
    .flatMap((one) => (isOpenedFolder(one) ? one.branches : one))
    .map(tidied)
    .sort(inOrder);
}

/** Under a file that several targets use are the objects of the current one, or else of the first. */
export function fileBranches(files: readonly string[], findings: Findings, current: string) {
  const faults = new Map<string, Tone[]>();
  for (const { file, source, hint } of allProblems(findings))
    if (!hint) append(faults, file, source);
  return inFolders(
    files.map((path) => {
      const all = findings.reports.get(path) ?? [];
      const shown = all.some(({ target }) => target === current) ? current : all[0]?.target;
      const tone = gravest([toneOfAll(all), ...(faults.get(path) ?? [])]);
      const objects = all.filter(({ target }) => target === shown);
      return { type: 'file', path, label: baseNameOf(path), tone, branches: [], objects };
    }),
  );
}

export function targetBranches({ reports, targets }: Findings): Branch[] {
  const byTarget = reportsByTarget(reports);
  const branchOf = (path: string, report?: (typeof targets)[number]): Branch => {
    const objects = byTarget.get(path) ?? [];
    const [label, tone] = [baseNameOf(nameOfTarget(path)), toneOfTarget(report, objects)];
    return { type: 'target', path, label, tone, branches: [], objects };
  };
  const rendered = inFolders(targets.map((report) => branchOf(report.target.id, report)));
  return byTarget.has(PLAIN.id) ? [...rendered, tidied(branchOf(PLAIN.id))] : rendered;
}

export interface TreeRow extends OutlineRow {
  depth: number;
  branch?: Branch;
  /** Absent where there is nothing to fold. */
  isOpen?: boolean;
}

/** What is left of some branches by a search. An object's folders and target count as its words. */
export function searched(branches: readonly Branch[], search: string): Branch[] {
  const matches = matcherFor(search);
  const keep = (branch: Branch): Branch[] => {
    const { type, path } = branch;
    const inner = branch.branches.flatMap(keep);
    const objects = branch.objects.filter((report) => matches(`${describe(report)} ${path}`));
    const isFound = inner.length + objects.length > 0 || (type !== 'folder' && matches(path));
    return isFound ? [{ ...branch, branches: inner, objects }] : [];
  };
  return branches.flatMap(keep);
}

export function treeRows(top: readonly Branch[], opens: (branch: Branch) => boolean): TreeRow[] {
  const rows: TreeRow[] = [];
  function add(branch: Branch, depth: number): void {
    const { branches, objects } = branch;
    const isOpen = branches.length + objects.length > 0 ? opens(branch) : undefined;
    rows.push({ key: keyOf(branch), depth, branch, isOpen });
    if (!isOpen) return;
    for (const inner of branches) add(inner, depth + 1);
    const sorted = branch.type === 'target' ? inReadingOrder(objects) : objects;
    for (const report of sorted) rows.push({ key: report.id, depth: depth + 1, report });
  }
  for (const branch of top) add(branch, 0);
  return rows;
}

/** The keys of a file or target and of the folders around it, the innermost first. */
export function keysAround(type: Branch['type'], path: string): string[] {
  const keys = [keyOf({ type, path })];
  for (let at = folderOf(path); at !== folderOf(at); at = folderOf(at))
    keys.push(keyOf({ type: 'folder', path: at }));
  return keys;
}
