import '../ui/base.css';
import { preloadWorker } from '../worker/spawn.ts';

// This file stays tiny, so that the worker and the page load side by side.
preloadWorker();
void import('./start.tsx').then(({ start }) => start());
