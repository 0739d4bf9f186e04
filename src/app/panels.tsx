import { FileText } from 'lucide-react';
import { YamlPane } from '../features/editor/YamlPane.tsx';
import { Outline } from '../features/outline/Outline.tsx';
import { Problems, ProblemsLabel, ProblemsTools } from '../features/problems/Problems.tsx';
import { afterFirstVerdict } from '../state/analysis.ts';
import { useLayout } from '../state/layout.ts';
import { roleLabel, useSelectedKind } from '../state/objects.ts';
import { useWorkspace } from '../state/store.ts';
import { Boundary } from '../ui/Boundary.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Tabs, type Tab } from '../ui/Tabs.tsx';
import { lazy } from '../ui/lazy.tsx';
import styles from './App.module.css';

const AddObject = lazy(() => afterFirstVerdict(() => import('../features/add/AddObject.tsx')));
const Changes = lazy(() => import('../features/changes/Changes.tsx'));
const Form = lazy(() => afterFirstVerdict(() => import('./form-panels.tsx')));
const Placement = lazy(() => import('../features/placement/Placement.tsx'));
const StaticPod = lazy(() => import('../features/static-pod/StaticPod.tsx'));
const Stored = lazy(() => import('../features/stored/Stored.tsx'));

function FileName() {
  const name = useWorkspace((state) => state.selection?.file);
  return <span className="truncate">{name}</span>;
}

const TEXT_TABS: Tab[] = [
  { id: 'yaml', label: 'YAML', content: <YamlPane />, tools: <FileName />, keepMounted: true },
  { id: 'stored', label: 'Stored', content: <Stored /> },
  { id: 'changes', label: 'Changes', content: <Changes /> },
];

const RESULT_TABS: Tab[] = [
  { id: 'problems', label: <ProblemsLabel />, content: <Problems />, tools: <ProblemsTools /> },
  { id: 'placement', label: 'Placement', content: <Placement /> },
];

const POD_RESULT_TABS: Tab[] = [
  ...RESULT_TABS,
  { id: 'static-pod', label: 'Static pod', content: <StaticPod /> },
];

export function OutlinePane() {
  return (
    <nav aria-label="Outline" className={styles.outline}>
      <Boundary>
        <Outline />
      </Boundary>

      <div className={styles.addObject}>
        <Boundary>
          <AddObject />
        </Boundary>
      </div>
    </nav>
  );
}

export function FormPane() {
  const other = useWorkspace(
    ({ workspace, selection }) => selection && roleLabel(workspace, selection.file),
  );
  return (
    <section aria-label="Form" className={styles.pane}>
      {other ? (
        <EmptyState icon={FileText} title={other}>
          This file is not sent to a cluster as it stands, so it is left alone. To check the result,
          open the output of kustomize build or helm template.
        </EmptyState>
      ) : (
        <Boundary>
          <Form />
        </Boundary>
      )}
    </section>
  );
}

export function TextPane() {
  const selected = useLayout((layout) => layout.text);
  const onSelect = (text: string) => useLayout.setState({ text });
  return <Tabs label="Text" tabs={TEXT_TABS} selected={selected} onSelect={onSelect} />;
}

export function ResultsPane() {
  const selected = useLayout((layout) => layout.results);
  const onSelect = (results: string) => useLayout.setState({ results });
  const isPod = useSelectedKind() === 'Pod';
  const tabs = isPod || selected === 'static-pod' ? POD_RESULT_TABS : RESULT_TABS;
  return <Tabs label="Results" tabs={tabs} selected={selected} onSelect={onSelect} />;
}
