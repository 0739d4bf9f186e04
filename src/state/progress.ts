import { create } from 'zustand';

export interface Progress {
  label: string;
  /** From 0 to 1, where it is known. */
  done?: number;
}

/** Quicker work is over before an indicator could be read. */
const QUIET_MS = 300;

/** The work that is taking long, oldest first. */
export const useProgress = create<ReadonlyMap<symbol, Progress>>(() => new Map());

/** Runs `work`, and shows it in the status bar if it takes long. */
export async function withProgress<T>(
  label: string,
  work: (report: (done: number) => void) => Promise<T>,
): Promise<T> {
  const id = Symbol(label);
  let done: number | undefined;
  const show = () => useProgress.setState((all) => new Map(all).set(id, { label, done }), true);
  const timer = setInterval(show, QUIET_MS);
  try {
    return await work((fraction) => (done = fraction));
  } finally {
    clearInterval(timer);
    const others = new Map(useProgress.getState());
    if (others.delete(id)) useProgress.setState(others, true);
  }
}
