import { readFile, stat } from 'node:fs/promises';
import { decodeFile } from '../core/base/bytes.ts';
import { listOf } from '../core/base/wording.ts';
import type { AnalyzeOptions } from '../core/pipeline/analysis.ts';
import { ageOf } from '../core/snapshot/age.ts';
import { assumed, versionCaveat } from '../core/snapshot/assumed.ts';
import { checkSnapshotSize, readSnapshot } from '../core/snapshot/read.ts';
import type { ClusterSnapshot } from '../core/snapshot/snapshot.ts';
import { tell } from './printable.ts';

/** A snapshot may be far larger than a manifest. What kubectl printed is as old as its file. */
async function readSnapshotFile(path: string): Promise<ClusterSnapshot> {
  const refuse = (cause: Error): never => {
    throw new Error(`The snapshot ${path} cannot be read: ${cause.message}`, { cause });
  };
  const { size, mtime } = await stat(path).catch(refuse);
  checkSnapshotSize(path, size);
  return readSnapshot(decodeFile(path, await readFile(path).catch(refuse)), path, mtime);
}

/** The options for the cluster in a file, where they say nothing else. It is named on standard error. */
export async function withSnapshot<Options extends AnalyzeOptions>(options: Options, path: string) {
  const snapshot = await readSnapshotFile(path);
  const leftOut = Object.keys(snapshot.leftOut);
  const notes = [
    `Assuming the cluster ${snapshot.name} as it was ${ageOf(snapshot, Date.now())}.`,
    options.version ? undefined : versionCaveat(snapshot.version),
    leftOut.length > 0 && `Its snapshot leaves out ${listOf(leftOut, 'and')}.`,
  ];
  tell(notes.filter(Boolean).join(' '));
  return assumed({ ...options, snapshot });
}
