import {
  ChevronRight,
  FileCog,
  FileDiff,
  FileCode,
  Files,
  FileText,
  Folder,
  Layers,
  type LucideIcon,
  SlidersHorizontal,
} from 'lucide-react';
import { classify, type FileRole } from '../../core/files/classify.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { nameOfTarget, showTarget } from '../../state/targets.ts';
import { classes } from '../../ui/classes.ts';
import { PathLabel } from '../../ui/lists/PathLabel.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import type { Branch, TreeRow } from './branches.ts';
import outline from './Outline.module.css';
import { FileRow, ObjectRow, type RowState, Unsaved } from './OutlineRow.tsx';
import styles from './Tree.module.css';

const ROLE_ICONS: Partial<Record<FileRole, LucideIcon>> = {
  kustomization: Layers,
  patch: FileDiff,
  transformer: FileCog,
  configuration: FileCog,
  chart: Layers,
  subchart: Layers,
  values: SlidersHorizontal,
  template: FileCode,
  helper: FileCode,
};

interface TreeItemProps {
  row: TreeRow;
  state: RowState;
  onFold: () => void;
}

export function TreeItem({ row, state, onFold }: TreeItemProps) {
  const { depth, report, branch, isOpen } = row;
  const indent: Record<string, number> = { '--depth': depth };
  const Heading = branch?.type === 'file' ? FileItem : GroupItem;
  return (
    <div className={styles.item} style={indent}>
      {report && <ObjectRow report={report} {...state} />}
      {branch && <Heading {...{ branch, isOpen, state, onFold }} />}
      {isOpen !== undefined && (
        // The arrow keys do the same, so this is only for the pointer.
        <span aria-hidden className={styles.twisty} data-open={isOpen} onClick={onFold}>
          <ChevronRight />
        </span>
      )}
    </div>
  );
}

type HeadingProps = Omit<TreeItemProps, 'row'> & { branch: Branch; isOpen: boolean | undefined };

/** While its objects show, they tell the verdict themselves. */
function FileItem({ branch: { path, tone }, isOpen, state }: HeadingProps) {
  const role = useWorkspace(
    ({ workspace }) => classify(workspace.files).get(path)?.role ?? 'other',
  );
  const { [role]: Icon = FileText } = ROLE_ICONS;
  const sign = tone && !isOpen && <SourceIcon source={tone} />;
  return <FileRow file={path} icon={<Icon aria-hidden />} {...{ isOpen, sign, ...state }} />;
}

function GroupItem({ branch, isOpen, state, onFold }: HeadingProps) {
  const { type, path, label } = branch;
  const isTarget = type === 'target';
  const tone = isTarget && isOpen ? branch.tone : branch.gravestTone;
  const isInUse = useWorkspace((now) => isTarget && currentTarget(now) === path);
  const Icon = isTarget ? (path ? Layers : Files) : Folder;
  function choose() {
    if (isTarget && !isInUse) showTarget(path, 'outline');
    if (!isTarget || isInUse) onFold();
  }
  return (
    <div className={outline.row} data-selected={state.isSelected}>
      <button
        type="button"
        data-row
        data-target={isTarget}
        data-in-use={isInUse}
        className={classes(outline.file, styles.group)}
        tabIndex={state.isCurrent ? 0 : -1}
        aria-current={state.isSelected}
        aria-expanded={isOpen}
        title={isTarget ? nameOfTarget(path) : path}
        onClick={choose}
      >
        <Icon aria-hidden />
        <PathLabel path={label} keeps="start" />{' '}
        {(isTarget ? path !== '' : isOpen === false) && <Unsaved path={path} />}
        {tone && <SourceIcon source={tone} />}
      </button>
    </div>
  );
}
