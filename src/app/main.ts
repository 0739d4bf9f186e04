import '../ui/base.css';
import { openEarly } from '../persist/database.ts';
import { followTheme } from '../ui/theme.ts';
import { preloadWorker } from '../worker/spawn.ts';

// This file stays tiny, so that the worker, the database and the page get ready side by side.
preloadWorker();
openEarly();
followTheme();
void import('./start.tsx').then(({ start }) => start());
