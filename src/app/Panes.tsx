import { useEffect, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, useGroupRef, usePanelRef } from 'react-resizable-panels';
import { ProblemsLabel } from '../features/problems/Problems.tsx';
import { useHasTargets } from '../state/analysis.ts';
import { NARROW_SCREEN, useLayout } from '../state/layout.ts';
import { Tabs, type Tab } from '../ui/Tabs.tsx';
import styles from './App.module.css';
import { FormPane, MapPane, OutlinePane, ResultsPane, TextPane } from './panels.tsx';

const narrowScreen = matchMedia(NARROW_SCREEN);

function onScreenChange(listener: () => void) {
  narrowScreen.addEventListener('change', listener);
  return () => narrowScreen.removeEventListener('change', listener);
}

export function Panes() {
  const isNarrow = useSyncExternalStore(onScreenChange, () => narrowScreen.matches);
  return isNarrow ? <TabbedPanes /> : <SideBySide />;
}

/** Placement and Static pod need more height than a list of problems. */
const ROOMY = { pixels: 450, percent: 52, mostPercent: 70 };

/** Grows the results while one of those shows. A height that the user chose stays. */
function useRoomForResults() {
  const results = usePanelRef();
  useEffect(() => {
    let grown: { from: number; to: number } | undefined;
    return useLayout.subscribe((layout, before) => {
      const panel = results.current;
      if (!panel || layout.results === before.results) return;
      const { asPercentage: now, inPixels } = panel.getSize();
      if (layout.results === 'problems') {
        if (grown && Math.abs(now - grown.to) < 1) panel.resize(`${grown.from}%`);
        grown = undefined;
      } else if (before.results === 'problems') {
        const needed = Math.max((ROOMY.pixels / inPixels) * now, ROOMY.percent);
        grown = { from: now, to: Math.max(Math.min(needed, ROOMY.mostPercent), now) };
        panel.resize(`${grown.to}%`);
      }
    });
  }, [results]);
  return results;
}

/** In percent. A tree of targets needs more width than a list of objects. */
const WIDTHS = {
  plain: { left: 17, middle: 40, right: 43 },
  withTargets: { left: 23, middle: 37, right: 40 },
};

const NARROWEST_OUTLINE = 196;

/** Follows the kind of workspace, until the user has chosen widths. */
function useRoomForTree() {
  const group = useGroupRef();
  const hasTargets = useHasTargets();
  useEffect(() => {
    const { plain, withTargets } = WIDTHS;
    const [from, to] = hasTargets ? [plain, withTargets] : [withTargets, plain];
    const now = group.current?.getLayout().left ?? 0;
    const usual = Math.max(from.left, (100 * NARROWEST_OUTLINE) / innerWidth);
    if (Math.abs(now - usual) < 0.2) group.current?.setLayout(to);
  }, [group, hasTargets]);
  return group;
}

const FORM_TAB = { id: 'form', label: 'Form', content: <FormPane />, keepMounted: true };
const MAP_TAB = { id: 'map', label: 'Map', content: <MapPane /> };

function SideBySide() {
  const results = useRoomForResults();
  const group = useRoomForTree();
  const middle = useLayout((layout) => layout.middle);
  return (
    <Group groupRef={group} defaultLayout={WIDTHS.plain}>
      <Panel id="left" minSize={NARROWEST_OUTLINE} maxSize="40%" collapsible>
        <OutlinePane />
      </Panel>
      <Separator aria-label="Resize the outline" className={styles.separator} />
      <Panel id="middle" minSize={340} collapsible>
        <Tabs
          label="Design"
          tabs={[FORM_TAB, { ...MAP_TAB, content: <MapPane group={group} /> }]}
          selected={middle}
          onSelect={(id) => useLayout.setState({ middle: id })}
        />
      </Panel>
      <Separator aria-label="Resize the form" className={styles.separator} />
      <Panel id="right" minSize={320} collapsible>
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
  FORM_TAB,
  MAP_TAB,
  { id: 'text', label: 'Text', content: <TextPane />, keepMounted: true },
  { id: 'results', label: <ProblemsLabel title="Results" />, content: <ResultsPane /> },
];

function TabbedPanes() {
  const selected = useLayout((layout) => layout.pane);
  const onSelect = (pane: string) => useLayout.setState({ pane });
  return <Tabs label="Panes" tabs={PANE_TABS} selected={selected} onSelect={onSelect} />;
}
