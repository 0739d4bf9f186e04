import { FilePlus, Search } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useAnalysis } from '../../state/analysis.ts';
import { addEmptyFile } from '../../state/files.ts';
import { createViewStore } from '../../state/layout.ts';
import { useWorkspace } from '../../state/store.ts';
import { IconButton } from '../../ui/Button.tsx';
import { RowList } from '../../ui/RowList.tsx';
import styles from './Outline.module.css';
import { FileRow, ObjectRow, show } from './OutlineRow.tsx';
import { outlineRows } from './rows.ts';

const useSearch = createViewStore('');

export function Outline() {
  const files = useWorkspace(useShallow((state) => state.workspace.files.map(({ name }) => name)));
  const selection = useWorkspace((state) => state.selection);
  const reports = useAnalysis((state) => state.reports);
  const search = useSearch();
  const [heading, setHeading] = useState<{ file: string; selection: typeof selection }>();
  const rows = useMemo(() => outlineRows(files, reports, search), [files, reports, search]);

  const selectedObject = rows.findIndex(({ report }) => report && report.id === selection?.object);
  const headingOf = (name?: string) => rows.findIndex(({ file }) => file === name);
  const selected = selectedObject >= 0 ? selectedObject : headingOf(selection?.file);
  // The arrow keys can rest on a file's heading, until something else is selected.
  const resting = heading?.selection === selection ? headingOf(heading?.file) : -1;
  const current = resting >= 0 ? resting : Math.max(selected, 0);

  return (
    <>
      <div className={styles.bar}>
        <label className={styles.search}>
          <Search aria-hidden />
          <input
            type="search"
            aria-label="Search objects"
            placeholder="Search"
            value={search}
            onChange={(event) => useSearch.setState(event.target.value)}
          />
        </label>
        <IconButton icon={FilePlus} label="Add file" onClick={addEmptyFile} />
      </div>
      {rows.length === 0 && <p className={styles.none}>{search ? 'No matches' : 'No files'}</p>}
      <RowList
        rows={rows}
        current={current}
        onMove={({ file, report }) => {
          setHeading(report ? undefined : { file, selection });
          if (report) show(report.id);
        }}
      >
        {({ file, report }, index) => {
          const state = { isSelected: index === selected, isCurrent: index === current };
          return report ? (
            <ObjectRow report={report} {...state} />
          ) : (
            <FileRow file={file} {...state} />
          );
        }}
      </RowList>
    </>
  );
}
