import { create } from 'zustand';

/** The selected tab of each group, by the ids in `app/panels.tsx` and `app/Panes.tsx`. */
export interface Layout {
  /** On a narrow screen, the one pane that shows. */
  pane: string;
  middle: string;
  text: string;
  results: string;
}

/** The screens on which the panes are tabs. */
export const NARROW_SCREEN = '(width < 900px)';

export const useLayout = create<Layout>(() => ({
  pane: 'form',
  middle: 'form',
  text: 'yaml',
  results: 'problems',
}));

const PLACES = {
  outline: { pane: 'outline' },
  form: { pane: 'form', middle: 'form' },
  map: { pane: 'map', middle: 'map' },
  editor: { pane: 'text', text: 'yaml' },
  rendered: { pane: 'text', text: 'rendered' },
  stored: { pane: 'text', text: 'stored' },
  changes: { pane: 'text', text: 'changes' },
  problems: { pane: 'results', results: 'problems' },
  placement: { pane: 'results', results: 'placement' },
  staticPod: { pane: 'results', results: 'static-pod' },
} satisfies Record<string, Partial<Layout>>;

export type View = keyof typeof PLACES;

export function bringToFront(view: View): void {
  useLayout.setState(PLACES[view]);
}

const resets: (() => void)[] = [];

/** A store for how one workspace is being looked at, such as a search. The next one starts afresh. */
export function createViewStore<State>(initial: State) {
  const useStore = create<State>(() => initial);
  resets.push(() => useStore.setState(initial, true));
  return useStore;
}

export function resetViews(): void {
  for (const reset of resets) reset();
}
