/**
 * Wraps `work` so that one run goes at a time, and any number of calls during it cause one more.
 * The promise settles when no run is owed.
 */
export function latestWins(work: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let owed = false;

  async function drain() {
    // The first run waits for `running` to be set, and for the rest of the caller's changes.
    await Promise.resolve();
    try {
      while (owed) {
        owed = false;
        await work();
      }
    } finally {
      running = undefined;
    }
  }

  return () => {
    owed = true;
    return (running ??= drain());
  };
}
