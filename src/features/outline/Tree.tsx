import { useLayoutEffect, useMemo, useState } from 'react';
import { useAnalysis } from '../../state/analysis.ts';
import { createViewStore } from '../../state/layout.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { Segments } from '../../ui/controls/Segments.tsx';
import {
  type Branch,
  fileBranches,
  keyOf,
  keysAround,
  searched,
  targetBranches,
  treeRows,
} from './branches.ts';
import type { ContentsProps } from './Outline.tsx';
import { OutlineList } from './OutlineList.tsx';
import styles from './Tree.module.css';
import { TreeItem } from './TreeItem.tsx';

const VIEWS = ['Targets', 'Files'] as const;
type TreeView = (typeof VIEWS)[number];

/** Among more files or targets than this, folders start folded. */
const MOST_UNFOLDED = 30;

/** Whether branches are open, by key, where that was decided. */
type Folds = ReadonlyMap<string, boolean>;

const useView = createViewStore<TreeView>('Targets');
const useFolds = createViewStore<Record<TreeView, Folds>>({ Targets: new Map(), Files: new Map() });

function fold(view: TreeView, keys: readonly string[], isOpen: boolean): void {
  const folds = useFolds.getState()[view];
  if (keys.every((key) => folds.get(key) === isOpen)) return;
  useFolds.setState({ [view]: new Map([...folds, ...keys.map((key) => [key, isOpen] as const)]) });
}

/** A search opens all that it finds, and what is folded then lasts only as long as it does. */
function useFolding(view: TreeView, search: string) {
  const kept = useFolds((all) => all[view]);
  const [passing, setPassing] = useState<{ search: string; folds: Folds }>();
  if (!search) return [kept, (key: string, isOpen: boolean) => fold(view, [key], isOpen)] as const;
  const folds = passing?.search === search ? passing.folds : undefined;
  const setOpen = (key: string, isOpen: boolean) =>
    setPassing({ search, folds: new Map(folds).set(key, isOpen) });
  return [folds, setOpen] as const;
}

export default function Tree({ files, search }: ContentsProps) {
  const reports = useAnalysis((state) => state.reports);
  const targets = useAnalysis((state) => state.targets);
  const selection = useWorkspace((state) => state.selection);
  const target = useWorkspace(currentTarget);
  const hasTargets = targets.length > 0;
  const view = useView((chosen) => (hasTargets ? chosen : 'Files'));
  const [folds, setOpen] = useFolding(view, search);

  const branches = useMemo(() => {
    const findings = { reports, targets };
    const all = view === 'Files' ? fileBranches(files, findings, target) : targetBranches(findings);
    return search ? searched(all, search) : all;
  }, [view, files, reports, targets, target, search]);
  const isSmall = (view === 'Files' ? files : targets).length <= MOST_UNFOLDED;
  const rows = useMemo(() => {
    const startsOpen = ({ type, path }: Branch) =>
      type === 'folder' ? isSmall : type === 'file' ? !hasTargets : path === target;
    return treeRows(branches, (one) => folds?.get(keyOf(one)) ?? (!!search || startsOpen(one)));
  }, [branches, folds, search, isSmall, hasTargets, target]);

  const around = useMemo(
    () =>
      view === 'Files' ? keysAround('file', selection?.file ?? '') : keysAround('target', target),
    [view, selection, target],
  );
  // Files pass through the selection while they are being opened, and must leave no folders open.
  const isSettled = useAnalysis(({ workspace }) => workspace.files.length === files.length);
  useLayoutEffect(() => {
    if (isSettled) fold(view, around.slice(1), true);
  }, [view, around, isSettled]);
  const isInShownFile = rows.some(
    ({ report }) => report && report.id === selection?.object && report.file === selection.file,
  );
  const selected = view === 'Targets' || isInShownFile ? [selection?.object, ...around] : around;

  function onKey(key: string, index: number): number | undefined {
    const row = rows[index];
    if (!row || (key !== 'ArrowLeft' && key !== 'ArrowRight')) return undefined;
    const opens = key === 'ArrowRight';
    if (row.isOpen === !opens) setOpen(row.key, opens);
    else if (opens) return row.isOpen ? index + 1 : index;
    else if (row.depth > 0)
      return rows.findLastIndex(({ depth }, at) => at < index && depth < row.depth);
    return index;
  }

  return (
    <>
      {hasTargets && (
        <Segments
          label="Outline by"
          choices={VIEWS}
          value={view}
          className={styles.views}
          onChange={(next) => useView.setState(next)}
        />
      )}
      <OutlineList key={view} {...{ rows, selected, onKey }} isSearching={!!search}>
        {(row, state) => (
          <TreeItem row={row} state={state} onFold={() => setOpen(row.key, !row.isOpen)} />
        )}
      </OutlineList>
    </>
  );
}
