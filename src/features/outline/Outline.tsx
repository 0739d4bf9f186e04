import { FilePlus, Search } from 'lucide-react';
import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { useAnalysis, useHasTargets } from '../../state/analysis.ts';
import { addEmptyFile } from '../../state/files.ts';
import { createViewStore } from '../../state/layout.ts';
import { useWorkspace } from '../../state/store.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { lazy } from '../../ui/lazy.tsx';
import styles from './Outline.module.css';
import { OutlineList } from './OutlineList.tsx';
import { FileRow, ObjectRow } from './OutlineRow.tsx';
import { flatRows } from './rows.ts';

const Tree = lazy(() => import('./Tree.tsx'));

const useSearch = createViewStore('');

export interface ContentsProps {
  files: readonly string[];
  search: string;
}

export function Outline() {
  const files = useWorkspace(useShallow((state) => state.workspace.files.map(({ name }) => name)));
  const hasTargets = useHasTargets();
  const search = useSearch();
  const Contents = hasTargets || files.some((name) => name.includes('/')) ? Tree : Flat;
  return (
    <>
      <div className={styles.bar}>
        <label className={styles.search} title="By kind, name, namespace, file, image or label">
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
      <Contents files={files} search={search} />
    </>
  );
}

function Flat({ files, search }: ContentsProps) {
  const selection = useWorkspace((state) => state.selection);
  const reports = useAnalysis((state) => state.reports);
  const rows = useMemo(() => flatRows(files, reports, search), [files, reports, search]);
  return (
    <OutlineList rows={rows} selected={[selection?.object, selection?.file]} isSearching={!!search}>
      {({ key, report }, state) =>
        report ? <ObjectRow report={report} {...state} /> : <FileRow file={key} {...state} />
      }
    </OutlineList>
  );
}
