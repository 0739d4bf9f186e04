import { readFile, stat } from 'node:fs/promises';
import { decodeFile } from '../core/base/bytes.ts';
import { checkSnapshotSize, readSnapshot } from '../core/snapshot/read.ts';
import type { ClusterSnapshot } from '../core/snapshot/snapshot.ts';

/** A snapshot may be far larger than a manifest. What kubectl printed is as old as its file. */
export async function readSnapshotFile(path: string): Promise<ClusterSnapshot> {
  const refuse = (cause: Error): never => {
    throw new Error(`The snapshot ${path} cannot be read: ${cause.message}`, { cause });
  };
  const { size, mtime } = await stat(path).catch(refuse);
  checkSnapshotSize(path, size);
  return readSnapshot(decodeFile(path, await readFile(path).catch(refuse)), path, mtime);
}
