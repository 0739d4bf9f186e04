const KEY = 'manifest-designer/last-used';

/** The id of the workspace that a new tab opens. Where storage is blocked, there is none. */
export function lastUsed(): string | undefined {
  try {
    return localStorage.getItem(KEY) ?? undefined;
  } catch {
    return undefined;
  }
}

export function setLastUsed(id: string): void {
  try {
    localStorage.setItem(KEY, id);
  } catch {
    // A new tab then opens the one that was saved last.
  }
}
