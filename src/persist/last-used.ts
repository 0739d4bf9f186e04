const KEY = 'manifest-designer/last-used';

/** Where storage is blocked, there is nothing. */
function read(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The id of the workspace that a new tab opens. */
export const lastUsed = () => read(KEY);

export function setLastUsed(id: string): void {
  try {
    localStorage.setItem(KEY, id);
  } catch {
    // A new tab then opens the one that was saved last.
  }
}

/** Holds a new text whenever another cluster is kept, and none while there is none. */
export const CLUSTER_REVISION = 'manifest-designer/cluster';

export const clusterRevision = () => read(CLUSTER_REVISION);
