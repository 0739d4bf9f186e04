import { PLAIN } from '../core/render/object.ts';
import { YamlPane } from '../features/editor/YamlPane.tsx';
import { Outline } from '../features/outline/Outline.tsx';
import { Problems, ProblemsLabel, ProblemsTools } from '../features/problems/Problems.tsx';
import { afterFirstVerdict, useAnalysis, useHasTargets } from '../state/analysis.ts';
import { useLayout } from '../state/layout.ts';
import { roleLabel, useHasObject, useIsRendering, useSelectedKind } from '../state/objects.ts';
import { currentTarget, useWorkspace } from '../state/store.ts';
import { Boundary } from '../ui/feedback/Boundary.tsx';
import { PathLabel } from '../ui/lists/PathLabel.tsx';
import { Tabs, type Tab } from '../ui/Tabs.tsx';
import { lazy } from '../ui/lazy.tsx';
import styles from './App.module.css';

const AddObject = lazy(() => afterFirstVerdict(() => import('../features/add/AddObject.tsx')));
const BuildFailure = lazy(() => import('../features/targets/BuildFailure.tsx'));
const Changes = lazy(() => import('../features/changes/Changes.tsx'));
const Form = lazy(() => afterFirstVerdict(() => import('./form-panels.tsx')));
export const MapPane = lazy(() => import('./map-pane.tsx'));
const NoObject = lazy(() => import('../features/targets/NoObject.tsx'));
const Placement = lazy(() => import('../features/placement/Placement.tsx'));
const ReleaseBar = lazy(() => import('../features/chart/ReleaseBar.tsx'));
const Rendered = lazy(() => import('../features/targets/Rendered.tsx'));
const StaticPod = lazy(() => import('../features/static-pod/StaticPod.tsx'));
const Stored = lazy(() => import('../features/stored/Stored.tsx'));

function FileName() {
  const name = useWorkspace((state) => state.selection?.file ?? '');
  return <PathLabel path={name} />;
}

const TEXT_TABS: Tab[] = [
  { id: 'yaml', label: 'YAML', content: <YamlPane />, tools: <FileName />, keepMounted: true },
  { id: 'rendered', label: 'Rendered', content: <Rendered /> },
  { id: 'stored', label: 'Stored', content: <Stored /> },
  { id: 'changes', label: 'Changes', content: <Changes /> },
];

const PLAIN_TEXT_TABS = TEXT_TABS.filter(({ id }) => id !== 'rendered');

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
  const isManifest = useWorkspace(
    (state) =>
      currentTarget(state) === PLAIN.id && !roleLabel(state.workspace, state.selection?.file ?? ''),
  );
  const hasObject = useHasObject();
  const isRendering = useIsRendering();
  const hasTargets = useHasTargets();
  const hasCharts = useAnalysis(({ targets }) =>
    targets.some(({ target }) => target.renderer === 'helm'),
  );
  return (
    <section aria-label="Form" className={styles.form}>
      <Boundary>{hasCharts && <ReleaseBar />}</Boundary>
      <div className={styles.pane}>
        <Boundary>
          {!isRendering && (hasObject || isManifest) ? <Form /> : <NoObject />}
          {hasTargets && <BuildFailure />}
        </Boundary>
      </div>
    </section>
  );
}

export function TextPane() {
  const isRendered = useWorkspace((state) => currentTarget(state) !== PLAIN.id);
  const tabs = isRendered ? TEXT_TABS : PLAIN_TEXT_TABS;
  const selected = useLayout(({ text }) => (tabs.some(({ id }) => id === text) ? text : 'yaml'));
  const onSelect = (text: string) => useLayout.setState({ text });
  return <Tabs label="Text" tabs={tabs} selected={selected} onSelect={onSelect} />;
}

export function ResultsPane() {
  const selected = useLayout((layout) => layout.results);
  const onSelect = (results: string) => useLayout.setState({ results });
  const isPod = useSelectedKind() === 'Pod';
  const tabs = isPod || selected === 'static-pod' ? POD_RESULT_TABS : RESULT_TABS;
  return (
    <div className={styles.results}>
      <Tabs label="Results" tabs={tabs} selected={selected} onSelect={onSelect} />
    </div>
  );
}
