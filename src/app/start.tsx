import { createRoot } from 'react-dom/client';
import { savedSelection } from '../persist/format.ts';
import { afterFirstVerdict, refreshAnalysis, startAnalysis } from '../state/analysis.ts';
import { followSelection, readAhead } from '../state/objects.ts';
import { followInput, sleep } from '../state/pacing.ts';
import { startSession } from '../state/session.ts';
import { useWorkspace } from '../state/store.ts';
import { explainLoadFailures } from '../ui/feedback/NotLoaded.tsx';
import { App } from './App.tsx';
import { ignoreSecondClicks } from './double-clicks.ts';
import { listenForShortcuts } from './shortcuts.ts';

/** Downloading the whole site waits until the editor has had the network to itself. */
const OFFLINE_DELAY_MS = 2000;

async function loadOffline() {
  await sleep(OFFLINE_DELAY_MS);
  // Without it the page works as before, only not offline.
  const offline = await import('./offline.ts').catch(() => undefined);
  offline?.keepOffline();
}

export async function start(): Promise<void> {
  explainLoadFailures();
  followSelection();
  readAhead();
  startAnalysis();
  await startSession();
  listenForShortcuts();
  ignoreSecondClicks();
  followInput();
  // The checker may have failed to load a part of itself.
  addEventListener('online', () => void refreshAnalysis());
  // For scripts and the console: the text stays reachable whatever happens to the page.
  Object.assign(window, {
    manifestDesigner: {
      workspace: () => useWorkspace.getState().workspace,
      selection: () => savedSelection(useWorkspace.getState().selection),
    },
  });
  const root = document.getElementById('root');
  if (root) createRoot(root).render(<App />);

  await afterFirstVerdict(loadOffline);
}
