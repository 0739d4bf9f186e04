// The snapshot that serves all workspaces. Only workers read or write it, as it runs to many megabytes.
import { type DBSchema, type IDBPDatabase, openDB } from 'idb';
import type { ClusterSnapshot } from '../core/snapshot/snapshot.ts';

interface Schema extends DBSchema {
  /** As JSON, which is read several times faster than a structured clone. */
  snapshot: { key: 'kept'; value: string };
}

async function withDatabase<T>(work: (database: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  const database = await openDB<Schema>('manifest-designer-cluster', 1, {
    upgrade: (created) => void created.createObjectStore('snapshot'),
  });
  return work(database).finally(() => database.close());
}

export async function readKeptCluster(): Promise<ClusterSnapshot | undefined> {
  const text = await withDatabase((database) => database.get('snapshot', 'kept'));
  return text === undefined ? undefined : (JSON.parse(text) as ClusterSnapshot);
}

export async function writeKeptCluster(snapshot: ClusterSnapshot | undefined): Promise<void> {
  await withDatabase<unknown>((database) =>
    snapshot
      ? database.put('snapshot', JSON.stringify(snapshot), 'kept')
      : database.delete('snapshot', 'kept'),
  );
}
