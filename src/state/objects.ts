import { create } from 'zustand';
import { countWhile } from '../core/base/collections.ts';
import { isError } from '../core/base/finding.ts';
import type { JsonObject } from '../core/base/json.ts';
import type { Path } from '../core/base/path.ts';
import { detached } from '../core/base/text.ts';
import { classify, filesWithObjects } from '../core/files/classify.ts';
import { ROLE_LABELS } from '../core/files/labels.ts';
import type { SourceFile } from '../core/pipeline/analysis.ts';
import { isBeyondAnyRequest, REQUEST_TOO_LARGE } from '../core/pipeline/size.ts';
import { pathAt } from '../core/yaml/locate.ts';
import type { YamlNode } from '../core/yaml/node.ts';
import { readDocument, type ReadResult } from '../core/yaml/read.ts';
import { documentAt, documentsOf, documentText } from '../persist/documents.ts';
import { refKey, sameRef, type ObjectRef, type Workspace } from '../persist/workspace.ts';
import { latestWins } from './latest.ts';
import { restNowAndThen, sleep } from './pacing.ts';
import { parseRecent } from './recent-parses.ts';
import { useWorkspace, type Change, type WorkspaceState } from './store.ts';

export interface WrittenObject {
  ref: ObjectRef;
  /** As kubectl reads it. Never change it in place. */
  value: JsonObject;
}

export interface SelectedObject extends WrittenObject {
  /** Stays the same while the object is edited. */
  key: string;
  /** The document's text, which `node` counts its offsets in. */
  text: string;
  node?: YamlNode;
  /** Set while the document cannot be read. `value` is then the last that could, or empty. */
  readOnlyReason?: string;
}

let lastRead: { text: string; result: ReadResult } | undefined;

/** The form, the cursor and the first look ask about the same document in turn. */
export function readAgain(text: string): ReadResult {
  if (lastRead?.text !== text)
    lastRead = { text, result: readDocument(text, 'kubectl', parseRecent) };
  return lastRead.result;
}

/** The object and the field that an offset of a file lies in. */
export function placeAt(file: SourceFile, offset: number): { ref: ObjectRef; path?: Path } {
  const document = documentAt(file, offset);
  const { start = 0, end } = documentsOf(file)[document] ?? {};
  const { objects } = readAgain(file.text.slice(start, end));
  const item = Math.max(0, countWhile(objects, ({ node }) => node.start <= offset - start) - 1);
  const node = objects[item]?.node;
  return { ref: { file: file.name, document, item }, path: node && pathAt(node, offset - start) };
}

/** What a file is called, unless it holds whole objects. */
export function roleLabel({ files }: Workspace, name: string): string | undefined {
  return ROLE_LABELS[classify(files).get(name)?.role ?? 'manifest'];
}

const opensFiles = ({ origin }: Change) => origin === 'load' || origin === 'files';

function readSelected(state: WorkspaceState, last?: SelectedObject): SelectedObject | undefined {
  const ref = state.selection;
  const text = ref && documentText(state.workspace, ref)?.text;
  if (!ref || text === undefined || roleLabel(state.workspace, ref.file)) return undefined;
  const earlier = sameRef(last?.ref, ref) ? last : undefined;
  if (earlier?.text === text) return earlier;

  const { objects, findings } = readAgain(text);
  const identity = { ref, key: refKey(ref), text };
  const object = objects[ref.item];
  // Aliases can stand for gigabytes, which no form could show.
  if (object && text.includes('*') && isBeyondAnyRequest(object.value)) {
    return { ...identity, value: {}, node: object.node, readOnlyReason: REQUEST_TOO_LARGE.message };
  }
  if (object) return { ...identity, value: object.value, node: object.node };
  const fault = findings.find(isError);
  // The same place may now hold a different object.
  const value = (opensFiles(state.change) ? undefined : earlier?.value) ?? {};
  return fault && { ...identity, value, readOnlyReason: fault.message };
}

const useSelected = create<{ object?: SelectedObject }>(() => ({}));

/** Reads the selected object in the same task as each change, so it is never behind the text. */
export function followSelection(): void {
  useWorkspace.subscribe((state) => {
    useSelected.setState(({ object }) => ({ object: readSelected(state, object) }));
  });
}

/** Absent where the selected document is empty, or there is no file. */
export function useSelectedObject(): SelectedObject | undefined {
  return useSelected((state) => state.object);
}

export function useSelectedKind() {
  return useSelected((state) => state.object?.value.kind);
}

export function selectedObject(): SelectedObject | undefined {
  return useSelected.getState().object;
}

interface FileReading {
  file: SourceFile;
  objects: WrittenObject[];
  valuesByText: Map<string, JsonObject[]>;
}

let readings = new Map<string, FileReading>();

const valuesOf = ({ objects }: ReadResult) => objects.map(({ value }) => value);

/** Yields each text before it reads it. */
function* readFile(file: SourceFile, earlier?: FileReading): Generator<string, FileReading> {
  if (earlier?.file === file) return earlier;
  const reading: FileReading = { file, objects: [], valuesByText: new Map() };
  for (const [document, { start, end }] of documentsOf(file).entries()) {
    const text = file.text.slice(start, end);
    let values = earlier?.valuesByText.get(text);
    if (!values) {
      yield text;
      // Values hold on to the text they were cut from, so that must not be a slice of the file.
      values = valuesOf(readDocument(detached(text)));
    }
    reading.valuesByText.set(text, values);
    for (const [item, value] of values.entries())
      reading.objects.push({ ref: { file: file.name, document, item }, value });
  }
  return reading;
}

function* readFiles(): Generator<string> {
  const next = new Map<string, FileReading>();
  for (const file of filesWithObjects(useWorkspace.getState().workspace.files))
    next.set(file.name, yield* readFile(file, readings.get(file.name)));
  readings = next;
}

/** Every object that can be read. It goes over all the text, so call it on demand. */
export function readObjects(): WrittenObject[] {
  Array.from(readFiles());
  return [...readings.values()].flatMap(({ objects }) => objects);
}

/** The checker and the editor go first. */
const READ_AHEAD_DELAY_MS = 1000;
/** A document is read in one go, and a longer one would be felt. */
const MOST_CHARACTERS_AHEAD = 300_000;

/** Reads newly opened files a little at a time, so that the first list of suggestions need not. */
export function readAhead(): void {
  const read = latestWins(async () => {
    await sleep(READ_AHEAD_DELAY_MS);
    const rest = restNowAndThen();
    for (const text of readFiles()) {
      if (text.length > MOST_CHARACTERS_AHEAD) return;
      await rest();
    }
  });
  useWorkspace.subscribe(({ change }, before) => {
    if (change !== before.change && opensFiles(change)) void read();
  });
}
