import { Ellipsis, FileText, Pencil, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import type { ObjectId } from '../../core/render/object.ts';
import { titleOf } from '../../state/analysis.ts';
import { deleteFile } from '../../state/files.ts';
import { useLayout } from '../../state/layout.ts';
import { roleLabel } from '../../state/objects.ts';
import { reveal, revealFile } from '../../state/reveal.ts';
import { useWorkspace } from '../../state/store.ts';
import { IconButton } from '../../ui/Button.tsx';
import { classes } from '../../ui/classes.ts';
import { lazyDialog } from '../../ui/lazy.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { SourceIcon } from '../../ui/SourceIcon.tsx';
import type { ObjectReport } from '../../worker/report.ts';
import styles from './Outline.module.css';
import { toneOf } from './rows.ts';

const RenameFileDialog = lazyDialog(() => import('./RenameFileDialog.tsx'));

interface RowState {
  isSelected: boolean;
  /** The one row that the Tab key stops at. */
  isCurrent: boolean;
}

export function show(id: ObjectId): void {
  reveal({ id }, 'outline');
}

/** Where the panes are tabs, a choice in the outline leads on to the pane that shows it. */
function open(id: ObjectId): void {
  show(id);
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
        <SourceIcon source={toneOf(report)} />
        <span className={classes('truncate', styles.kind)}>
          {kind || titleOf({ ...report, name: '' })}
        </span>{' '}
        <span className={classes('truncate', styles.name)}>{name}</span>
      </button>
    </div>
  );
});

export const FileRow = memo(function FileRow(props: RowState & { file: string }) {
  const { file, isSelected, isCurrent } = props;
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
        aria-label={other ? `${file}, ${other}, not checked` : file}
        title={other ? `${file}: ${other}` : file}
        onClick={() => openFile(file)}
      >
        <FileText aria-hidden />
        <FileLabel file={file} />
        {other && <span className={classes('truncate', styles.aside)}>{other}</span>}
      </button>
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

/** In a narrow pane the folder gives way first, since the name tells more. */
function FileLabel({ file }: { file: string }) {
  const cut = file.lastIndexOf('/');
  return (
    <span className={styles.path}>
      {cut >= 0 && <span className={classes('truncate', styles.folder)}>{file.slice(0, cut)}</span>}
      <span className="truncate">{file.slice(Math.max(cut, 0))}</span>
    </span>
  );
}
