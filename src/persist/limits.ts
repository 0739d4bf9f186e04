import { checkFileSize, checkWorkspaceSize } from '../core/base/bytes.ts';
import { sum } from '../core/base/collections.ts';
import { LimitError, LIMITS } from '../core/base/limits.ts';
import { memoByObject } from '../core/base/memo.ts';
import { byteLength } from '../core/base/text.ts';
import { grouped } from '../core/base/wording.ts';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import { sizeOf } from '../core/render/file-bytes.ts';
import { readDocument } from '../core/yaml/read.ts';
import { documentsOf } from '../core/render/documents.ts';
import { hasContent } from '../core/yaml/split.ts';
import { EMPTY_WORKSPACE, type Workspace } from './workspace.ts';

/** One UTF-16 unit takes at most this many bytes of UTF-8. */
const MOST_BYTES_A_CHARACTER = 3;

/** Objects are counted when text arrives in bulk. The analysis refuses what is typed past the limit. */
const BULK_CHARACTERS = 16;

/** Not those deep in a definition's schema, for which megabytes would be read here. */
const LIST_ITEMS = /^.{0,8}\bitems["']?\s*:|[{,]\s*["']?items["']?\s*:\s*\[/m;

function countObjects(text: string): number {
  const mayHoldSeveral = LIST_ITEMS.test(text) || text.trimStart().startsWith('{');
  if (mayHoldSeveral) return readDocument(text).objects.length;
  return hasContent(text) ? 1 : 0;
}

const lengthOf = (file: SourceFile) => file.text.length;
const bytesIn = memoByObject(sizeOf);
const baselineBytes = memoByObject((texts: readonly string[]) => sum(texts, byteLength));
const objectsOf = memoByObject((file: SourceFile) =>
  sum(documentsOf(file), ({ start, end }) => countObjects(file.text.slice(start, end))),
);

/** Throws a `LimitError` if going from `before` to this workspace would pass a limit. */
export function checkLimits({ files, settings }: Workspace, before = EMPTY_WORKSPACE): void {
  const length = sum(files, lengthOf);
  const baselines = settings.baselines ?? [];
  const total = length + sum(baselines, (text) => text.length);
  if (total * MOST_BYTES_A_CHARACTER > LIMITS.fileBytes) {
    for (const file of files) checkFileSize(file.name, bytesIn(file));
    checkWorkspaceSize(sum(files, bytesIn) + baselineBytes(baselines));
  }
  if (length - sum(before.files, lengthOf) < BULK_CHARACTERS) return;
  if (sum(files, objectsOf) > LIMITS.workspaceObjects) {
    const limit = grouped(LIMITS.workspaceObjects);
    throw new LimitError(`That is over the limit of ${limit} objects for a workspace.`);
  }
}
