import { useEffect, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { ProblemsLabel } from '../features/problems/Problems.tsx';
import { useLayout } from '../state/layout.ts';
import { Tabs, type Tab } from '../ui/Tabs.tsx';
import styles from './App.module.css';
import { FormPane, OutlinePane, ResultsPane, TextPane } from './panels.tsx';

const narrowScreen = matchMedia('(width < 900px)');

function onScreenChange(listener: () => void) {
  narrowScreen.addEventListener('change', listener);
  return () => narrowScreen.removeEventListener('change', listener);
}

export function Panes() {
  const isNarrow = useSyncExternalStore(onScreenChange, () => narrowScreen.matches);
  return isNarrow ? <TabbedPanes /> : <SideBySide />;
}

/** A picture needs more height than a list of problems, in percent of the column. */
const PLACEMENT_HEIGHT = 52;

/** Grows the results when Placement opens, unless the user has made them taller already. */
function useRoomForPlacement() {
  const results = usePanelRef();
  useEffect(
    () =>
      useLayout.subscribe((layout, before) => {
        const panel = results.current;
        if (!panel || layout.results !== 'placement' || before.results === 'placement') return;
        if (panel.getSize().asPercentage < PLACEMENT_HEIGHT) panel.resize(`${PLACEMENT_HEIGHT}%`);
      }),
    [results],
  );
  return results;
}

function SideBySide() {
  const results = useRoomForPlacement();
  return (
    <Group>
      <Panel defaultSize="17%" minSize={180} maxSize="40%" collapsible>
        <OutlinePane />
      </Panel>
      <Separator aria-label="Resize the outline" className={styles.separator} />
      <Panel defaultSize="40%" minSize={340} collapsible>
        <FormPane />
      </Panel>
      <Separator aria-label="Resize the form" className={styles.separator} />
      <Panel minSize={320}>
        <Group orientation="vertical">
          <Panel minSize={120}>
            <TextPane />
          </Panel>
          <Separator aria-label="Resize the results" className={styles.separator} />
          <Panel panelRef={results} defaultSize="30%" minSize={38}>
            <ResultsPane />
          </Panel>
        </Group>
      </Panel>
    </Group>
  );
}

const PANE_TABS: Tab[] = [
  { id: 'outline', label: 'Outline', content: <OutlinePane /> },
  { id: 'form', label: 'Form', content: <FormPane />, keepMounted: true },
  { id: 'text', label: 'Text', content: <TextPane />, keepMounted: true },
  { id: 'results', label: <ProblemsLabel title="Results" />, content: <ResultsPane /> },
];

function TabbedPanes() {
  const selected = useLayout((layout) => layout.pane);
  const onSelect = (pane: string) => useLayout.setState({ pane });
  return <Tabs label="Panes" tabs={PANE_TABS} selected={selected} onSelect={onSelect} />;
}
