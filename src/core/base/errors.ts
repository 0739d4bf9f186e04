type ErrorClass<E> = abstract new (...given: never[]) => E;

/** What `work` returns, or what it throws if that is of this class. */
export function orThrown<T, E>(type: ErrorClass<E>, work: () => T): T | E {
  try {
    return work();
  } catch (error) {
    if (error instanceof type) return error;
    throw error;
  }
}

/** What `work` returns, or nothing if it throws an error of this class. */
export function unlessThrown<T>(type: ErrorClass<unknown>, work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof type) return undefined;
    throw error;
  }
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);
