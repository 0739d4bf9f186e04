/** What Go returns as an error, or panics with. The message is for the user. */
export class Failure extends Error {}

export function fail(message: string): never {
  throw new Failure(message);
}

/** For the functions that swallow their errors. */
export function orElse<T, F>(attempt: () => T, fallback: (message: string) => F): T | F {
  try {
    return attempt();
  } catch (error) {
    if (error instanceof Failure) return fallback(error.message);
    throw error;
  }
}
