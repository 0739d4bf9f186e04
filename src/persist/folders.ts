// The handles of the folders that workspaces are saved to. They are no JSON, so they are kept apart.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';

interface Schema extends DBSchema {
  handles: { key: string; value: FileSystemDirectoryHandle };
}

async function using<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>('manifest-designer-folders', 1, {
    upgrade: (created) => void created.createObjectStore('handles'),
  });
  return work(database).finally(() => database.close());
}

export const handleOf = (key: string) => using((database) => database.get('handles', key));

export const keepHandle = (key: string, handle: FileSystemDirectoryHandle) =>
  using((database) => database.put('handles', handle, key));

export const forgetHandle = (key: string) => using((database) => database.delete('handles', key));

/** The first of `keys` that stands for the same folder. */
export async function keyOf(handle: FileSystemDirectoryHandle, keys: readonly string[]) {
  for (const key of new Set(keys)) {
    const known = await handleOf(key);
    if (known && (await handle.isSameEntry(known))) return key;
  }
  return undefined;
}
