let spare: Worker | undefined;

function create(): Worker {
  return new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
}

/** Starts the first worker early, so that it loads while the page does. */
export function preloadWorker(): void {
  spare = create();
  // Nobody is listening yet. A second attempt will fail where it can be reported.
  spare.addEventListener('error', () => (spare = undefined));
}

export function spawnWorker(): Worker {
  const worker = spare ?? create();
  spare = undefined;
  return worker;
}
