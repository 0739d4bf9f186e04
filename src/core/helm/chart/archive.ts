import { Gunzip } from 'fflate';
import { concatBytes } from '@noble/hashes/utils.js';
import { parseTar } from 'nanotar';
import { mebibytes } from '../../base/bytes.ts';
import { LIMITS } from '../../base/limits.ts';
import { memoByObject } from '../../base/memo.ts';
import { bytesOf, fileOf } from '../../render/file-bytes.ts';
import { textOf } from '../go/bytes.ts';
import { cleanPath } from '../go/path.ts';
import { ChartFault, type ChartFile, rangeIn } from './chart-file.ts';

/** So little at a time that what it unpacks to cannot overshoot the limit by much. */
const STRIDE = 8192;

function gunzip(file: ChartFile): Uint8Array {
  const packed = bytesOf(file);
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  for (let at = 0; at < packed.length; at += STRIDE) {
    stream.push(packed.subarray(at, at + STRIDE), at + STRIDE >= packed.length);
    if (size <= LIMITS.workspaceBytes) continue;
    const message = `This archive is not checked: it unpacks to more than ${mebibytes(LIMITS.workspaceBytes)}.`;
    throw new ChartFault(rangeIn(file), message, 'Limit', 'unchecked');
  }
  return concatBytes(...chunks);
}

/** A long name is split between two fields of its header, and the library reads only one. */
function prefixOf({ buffer, byteOffset }: Uint8Array): string {
  const header = new Uint8Array(buffer, 0, byteOffset).subarray(-512);
  const field = (start: number, end: number) => textOf(header.subarray(start, end)).split('\0')[0];
  const prefix = field(257, 263) === 'ustar' && field(345, 500);
  return prefix ? `${prefix}/` : '';
}

function unpack(file: ChartFile): Map<string, ChartFile> {
  const files = new Map<string, ChartFile>();
  for (const { name: written, type, data = new Uint8Array() } of parseTar(gunzip(file))) {
    if (type === 'directory' || type?.endsWith('xtendedHeader')) continue;
    // An empty file has no data to find its header by.
    if (data.length === 0 && !written.includes('/')) continue;
    const name = cleanPath((prefixOf(data) + written).split(/[/\\]/).slice(1).join('/'));
    if (/^(?:\.$|\.\.|\/)/.test(name)) {
      throw new ChartFault(
        rangeIn(file),
        'This archive holds a file outside the folder of its chart.',
      );
    }
    files.set(name, {
      ...fileOf(`${file.name}/${name}`, data),
      archive: file.archive ?? file.name,
    });
  }
  return files;
}

const unpacked = memoByObject((file: ChartFile) => {
  try {
    return unpack(file);
  } catch (error) {
    if (error instanceof ChartFault) return error;
    return new ChartFault(
      rangeIn(file),
      'This is not a packed chart, as "helm package" makes one.',
    );
  }
});

/** The files of a packed chart, by their names within it. */
export function filesInArchive(file: ChartFile): ReadonlyMap<string, ChartFile> {
  const files = unpacked(file);
  if (files instanceof ChartFault) throw files;
  return files;
}
