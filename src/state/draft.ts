import type { Intent } from '../core/base/intent.ts';
import type { JsonObject } from '../core/base/json.ts';
import { applySplices, shift, type Splice } from '../core/base/text.ts';
import { appendDocument, prependDocument, removeDocument } from '../core/yaml/documents.ts';
import {
  editDocument,
  type EditOptions,
  type EditResult,
  type Refusal,
} from '../core/yaml/edit.ts';
import { readDocument } from '../core/yaml/read.ts';
import { documentAt, documentsOf, documentText } from '../persist/documents.ts';
import { diffText } from '../persist/patch.ts';
import { fileNamed, sameRef, type ObjectRef, type Workspace } from '../persist/workspace.ts';
import { parseRecent } from './recent-parses.ts';

export interface DraftEditOptions extends Pick<EditOptions, 'order' | 'rescueAbove'> {
  /** An earlier text of the document, to edit in place of the current one. */
  from?: string;
}

export class EditRefused extends Error {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(refusal.message);
    this.refusal = refusal;
  }
}

function splicesOf({ splices, refused }: EditResult): Splice[] {
  if (refused) throw new EditRefused(refused);
  return splices;
}

/** The current run of edits to one document. Taking one back restores bytes from before the run. */
let run: { ref: ObjectRef; earlier: string; latest: string } | undefined;

const FIRST_FILE = 'manifests.yaml';

/** A workspace being changed step by step. Each step sees the ones before it. */
export class Draft {
  workspace: Workspace;
  selection: ObjectRef | undefined;
  /** The exact edits, for each file that only one step has touched. */
  readonly splices = new Map<string, readonly Splice[]>();
  readonly #touched = new Set<string>();
  /** The answer to the question about an alias, once there is one. */
  readonly shared: EditOptions['shared'];

  constructor(workspace: Workspace, selection?: ObjectRef, shared?: EditOptions['shared']) {
    this.workspace = workspace;
    this.selection = selection;
    this.shared = shared;
  }

  #document(ref: ObjectRef) {
    const document = documentText(this.workspace, ref);
    if (!document) throw new Error('That object is no longer there.');
    return document;
  }

  #spliceFile(name: string, splices: readonly Splice[]) {
    const earlier = fileNamed(this.workspace, name);
    const file = { name, text: applySplices(earlier?.text ?? '', splices) };
    if (earlier?.text === file.text) return earlier;
    if (this.#touched.has(name)) this.splices.delete(name);
    else this.splices.set(name, splices);
    this.#touched.add(name);
    const others = this.workspace.files;
    const files = earlier ? others.with(others.indexOf(earlier), file) : [...others, file];
    this.workspace = { ...this.workspace, files };
    return file;
  }

  /** Offsets count from the start of the object's document. */
  splice(ref: ObjectRef, splices: readonly Splice[]): void {
    const { start } = this.#document(ref);
    const inFile = splices.map((splice) => shift(splice, start));
    this.#spliceFile(ref.file, inFile);
  }

  edit(
    ref: ObjectRef,
    intents: readonly Intent[],
    { from, ...layout }: DraftEditOptions = {},
  ): void {
    const { text } = this.#document(ref);
    const base = from ?? text;
    const earlier = run?.latest === text && sameRef(run.ref, ref) ? run.earlier : base;
    const options = { ...layout, earlier, shared: this.shared, parser: parseRecent };
    const splices = splicesOf(editDocument(base, ref.item, intents, options));
    const latest = applySplices(base, splices);
    run = { ref, earlier, latest };
    this.splice(ref, base === text ? splices : [diffText(text, latest)]);
  }

  /** Adds a document: after another, or at the end of a file, by default the selected one. */
  add(object: JsonObject | string, place: { after?: ObjectRef; file?: string } = {}): ObjectRef {
    const name = place.after?.file ?? place.file ?? this.selection?.file ?? FIRST_FILE;
    const text = fileNamed(this.workspace, name)?.text ?? '';
    const before = place.after ? text.slice(0, this.#document(place.after).end) : text;
    const splices = appendDocument(before, object);
    const file = this.#spliceFile(name, splices);
    const end = before.length + file.text.length - text.length;
    const ref = { file: name, document: documentAt(file, end - 1), item: 0 };
    // In a JSON file the object joins the others, in one document.
    return { ...ref, item: Math.max(0, this.#objectCount(ref) - 1) };
  }

  /** Adds a document before all others of a file, where its format allows. */
  addFirst(object: JsonObject, file: string): ObjectRef {
    const splices = prependDocument(fileNamed(this.workspace, file)?.text ?? '', object);
    if (!splices) return this.add(object, { file });
    this.#spliceFile(file, splices);
    return { file, document: 0, item: 0 };
  }

  /** Removes the object's document, or its item from a `List`. Later objects move up by one. */
  remove(ref: ObjectRef): void {
    const { file, start } = this.#document(ref);
    const after = this.#spliceFile(ref.file, splicesOf(removeDocument(file.text, start, ref.item)));
    if (this.selection?.file !== ref.file) return;
    const documents = documentsOf(after).length;
    const isWhole = documents < documentsOf(file).length;
    let { document, item } = this.selection;
    if (isWhole && (document > ref.document || document === documents)) document--;
    else if (document === ref.document && item >= ref.item) item = Math.max(0, item - 1);
    this.select({ file: ref.file, document, item });
  }

  #objectCount(ref: ObjectRef): number {
    return readDocument(this.#document(ref).text).objects.length;
  }

  select(ref: ObjectRef): void {
    this.selection = ref;
  }

  changeSettings(changes: Partial<Workspace['settings']>): void {
    this.workspace = { ...this.workspace, settings: { ...this.workspace.settings, ...changes } };
  }
}
