import { Ellipsis, FileText, Pencil, Trash2 } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import type { ObjectId } from '../../core/render/object.ts';
import { baseNameOf } from '../../core/render/paths.ts';
import { titleOf } from '../../state/analysis.ts';
import { deleteFile } from '../../state/files.ts';
import { useLayout } from '../../state/layout.ts';
import { roleLabel } from '../../state/objects.ts';
import { reveal, revealFile } from '../../state/reveal.ts';
import { useHasFolder, useWorkspace } from '../../state/store.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { lazyDialog } from '../../ui/lazy.tsx';
import { Menu, MenuItem } from '../../ui/menus/Menu.tsx';
import { SourceIcon, toneOf } from '../../ui/feedback/SourceIcon.tsx';
import type { ObjectReport } from '../../worker/report.ts';
import styles from './Outline.module.css';

const RenameFileDialog = lazyDialog(() => import('./RenameFileDialog.tsx'));
const UnsavedMark = lazyDialog(() => import('./UnsavedMark.tsx'));

export const Unsaved = ({ path }: { path: string }) =>
  useHasFolder() && <UnsavedMark path={path} />;

export interface RowState {
  isSelected: boolean;
  /** The one row that the Tab key stops at. */
  isCurrent: boolean;
}

/** Where the panes are tabs, a choice in the outline leads on to the pane that shows it. */
function open(id: ObjectId): void {
  reveal({ id }, 'outline');
  useLayout.setState({ pane: 'form' });
}

function openFile(name: string): void {
  revealFile(name, { from: 'outline' });
  useLayout.setState({ pane: 'text' });
}

export const ObjectRow = memo(function ObjectRow(props: RowState & { report: ObjectReport }) {
  const { report, isSelected, isCurrent } = props;
  const { id, kind, name, namespace } = report;
  return (
    <div className={styles.row} data-selected={isSelected}>
      <button
        type="button"
        data-row
        className={styles.object}
        tabIndex={isCurrent ? 0 : -1}
        aria-current={isSelected}
        title={`${kind} ${namespace ? `${namespace}/` : ''}${name}`}
        onClick={() => open(id)}
      >
        <SourceIcon
          source={toneOf(report)}
          refusesPods={report.podsRefused}
          isSchemaOnly={report.uncheckedAs === 'schemaOnly'}
        />
        <span className={classes('truncate', styles.kind)}>
          {kind || titleOf({ ...report, name: '' })}
        </span>{' '}
        <span className={classes('truncate', styles.name)}>{name}</span>
      </button>
    </div>
  );
});

interface FileRowProps extends RowState {
  file: string;
  /** In a tree: what stands for its icon, whether its objects show, and its verdict. */
  icon?: ReactNode;
  isOpen?: boolean;
  sign?: ReactNode;
}

export const FileRow = memo(function FileRow(props: FileRowProps) {
  const { file, icon = <FileText aria-hidden />, isOpen, sign, isSelected, isCurrent } = props;
  const [isRenaming, setRenaming] = useState(false);
  const other = useWorkspace((state) => roleLabel(state.workspace, file));
  const tabIndex = isCurrent ? 0 : -1;
  return (
    <div className={styles.row} data-selected={isSelected}>
      <button
        type="button"
        data-row
        className={styles.file}
        tabIndex={tabIndex}
        aria-current={isSelected}
        aria-expanded={isOpen}
        aria-label={other ? `${file}, ${other}` : file}
        title={other ? `${file}: ${other}` : file}
        onClick={() => openFile(file)}
      >
        {icon}
        <span className="truncate">{baseNameOf(file)}</span>
        <span className={classes('truncate', styles.aside)}>{!props.icon && other}</span>
        {sign}
      </button>
      <Unsaved path={file} />
      <Menu
        trigger={
          <IconButton
            icon={Ellipsis}
            size="small"
            label={`Actions for ${file}`}
            tabIndex={tabIndex}
          />
        }
      >
        <MenuItem icon={Pencil} onClick={() => setRenaming(true)}>
          Rename file…
        </MenuItem>
        <MenuItem icon={Trash2} onClick={() => deleteFile(file)}>
          Delete file
        </MenuItem>
      </Menu>
      {isRenaming && <RenameFileDialog file={file} onClose={() => setRenaming(false)} />}
    </div>
  );
});
