import { createRoot } from 'react-dom/client';
import { startAnalysis } from '../state/analysis.ts';
import { followSelection } from '../state/objects.ts';
import { startSession } from '../state/session.ts';
import { useWorkspace } from '../state/store.ts';
import { App } from './App.tsx';
import { EXAMPLE } from './example.ts';
import { listenForShortcuts } from './shortcuts.ts';

export async function start(): Promise<void> {
  followSelection();
  startAnalysis();
  await startSession(EXAMPLE);
  listenForShortcuts();
  // For scripts and the console: the text stays reachable whatever happens to the page.
  Object.assign(window, {
    manifestDesigner: { workspace: () => useWorkspace.getState().workspace },
  });
  const root = document.getElementById('root');
  if (root) createRoot(root).render(<App />);
}
