import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeFile } from '../core/base/bytes.ts';
import { messageOf } from '../core/base/errors.ts';

/** With no `before` the file is new, and with no `after` it is removed. */
export interface FileChange {
  name: string;
  before?: string;
  after?: string;
}

/** All that can fail has been done. `commit` puts the change in place. */
interface Staged {
  spare?: string;
  commit: () => void;
}

/** The text has its byte-order mark, if it had one. */
function encodeLike(text: string, old: Uint8Array | undefined): Buffer {
  const encoding = (old && getBOMEncoding(old)) ?? 'utf-8';
  return encoding === 'utf-16be'
    ? Buffer.from(text, 'utf-16le').swap16()
    : Buffer.from(text, encoding);
}

function writeSpare(spare: string, bytes: Uint8Array, like: fs.Stats | undefined): void {
  // It may hold a Secret, so it is never open to more people than the file is.
  const handle = fs.openSync(spare, 'wx', like ? 0o600 : 0o666);
  try {
    fs.writeFileSync(handle, bytes);
    const own = fs.fstatSync(handle);
    if (like && (like.uid !== own.uid || like.gid !== own.gid))
      fs.fchownSync(handle, like.uid, like.gid);
    if (like) fs.fchmodSync(handle, like.mode);
    fs.fsyncSync(handle);
  } catch (error) {
    fs.rmSync(spare);
    throw error;
  } finally {
    fs.closeSync(handle);
  }
}

function stage({ name, before, after }: FileChange): Staged {
  const stats = fs.statSync(name, { throwIfNoEntry: false });
  const old = stats && fs.readFileSync(name);
  if ((old && decodeFile(name, old)) !== before) throw new Error('It has changed meanwhile.');
  if (stats) fs.accessSync(name, fs.constants.W_OK);
  if (after === undefined) return { commit: () => fs.rmSync(name) };

  const real = stats ? fs.realpathSync(name) : name;
  const bytes = encodeLike(after, old);
  const spare = path.join(path.dirname(real), `.manifest-designer-${randomUUID()}.tmp`);
  fs.mkdirSync(path.dirname(real), { recursive: true });
  writeSpare(spare, bytes, stats);
  if (!stats || stats.nlink === 1) return { spare, commit: () => fs.renameSync(spare, real) };
  // A rename would part the file from its other hard links. The spare outlasts a write that fails.
  return {
    spare,
    commit() {
      fs.writeFileSync(real, bytes);
      fs.rmSync(spare);
    },
  };
}

/** Changes no file until all can be changed. Each keeps its encoding, mode, owner and links. */
export function writeFiles(changes: readonly FileChange[]): void {
  const staged: Staged[] = [];
  for (const change of changes) {
    try {
      staged.push(stage(change));
    } catch (cause) {
      for (const { spare } of staged) if (spare) fs.rmSync(spare);
      const why = messageOf(cause);
      throw new Error(`Nothing was fixed, as ${change.name} cannot be written. ${why}`, { cause });
    }
  }
  for (const { commit } of staged) commit();
}
