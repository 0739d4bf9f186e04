import { groupBy } from '../core/base/collections.ts';
import type { Intent } from '../core/base/intent.ts';
import type { JsonObject } from '../core/base/json.ts';
import type { Splice } from '../core/base/text.ts';
import { keyOrder } from '../core/compose/key-order.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import { withEdits } from '../core/render/memory-tree.ts';
import { declarationOf, type ObjectId, objectId, PLAIN } from '../core/render/object.ts';
import type { FileEdit } from '../core/render/tree.ts';
import { type ObjectEditOptions, routeEdit } from '../core/targets/route.ts';
import { appendDocument, prependDocument, removeDocument } from '../core/yaml/documents.ts';
import type { Sharing } from '../core/yaml/edit.ts';
import { Refused } from '../core/yaml/edit/refusal.ts';
import { isEncryptedText } from '../core/yaml/encrypted.ts';
import { freeFileName } from '../persist/file-names.ts';
import { fileNamed, type Selection, selectionOf, type Workspace } from '../persist/workspace.ts';
import { isPlain, objectIn, project, scopeOf } from './project.ts';

export interface ObjectEdit {
  id: ObjectId;
  intents: readonly Intent[];
}

const FIRST_FILE = 'manifests.yaml';

/** A workspace being changed step by step. Each step sees the ones before it. */
export class Transaction {
  workspace: Workspace;
  selection: Selection | undefined;
  /** The exact edits, for each file that only one step has touched. */
  readonly splices = new Map<string, readonly Splice[]>();
  readonly #touched = new Set<string>();
  /** The answer to the question about an alias, once there is one. */
  readonly shared: Sharing | undefined;

  constructor(workspace: Workspace, selection?: Selection, shared?: Sharing) {
    this.workspace = workspace;
    this.selection = selection;
    this.shared = shared;
  }

  object(id: ObjectId) {
    const object = objectIn(this.workspace, id);
    if (!object) throw new Error('That object is no longer there.');
    return object;
  }

  apply(edits: readonly FileEdit[], files = withEdits(this.workspace.files, edits)): void {
    for (const edit of edits) {
      if (this.#touched.has(edit.file) || 'removed' in edit) this.splices.delete(edit.file);
      else this.splices.set(edit.file, edit.splices);
      this.#touched.add(edit.file);
    }
    if (files !== this.workspace.files) this.workspace = { ...this.workspace, files };
  }

  #route({ id, intents }: ObjectEdit, options?: ObjectEditOptions) {
    const all = { order: keyOrder, ...options, shared: this.shared };
    const { refused, ...routed } = routeEdit(
      scopeOf(this.workspace),
      this.object(id),
      intents,
      all,
    );
    if (refused) throw new Refused(refused.reason, refused.message, refused.path);
    return { ...routed, edits: routed.edits ?? [] };
  }

  /** The editor then shows the file that the edit went to. */
  edit(id: ObjectId, intents: readonly Intent[], options?: ObjectEditOptions): void {
    const { edits, files } = this.#route({ id, intents }, options);
    this.apply(edits, files);
    const file = edits.findLast((edit) => 'splices' in edit)?.file;
    if (file && this.selection?.object === id) this.selection = { file, object: id };
  }

  /** Objects with a plain document to themselves are edited side by side, so a file is rewritten once. */
  editAll(edits: readonly ObjectEdit[]): void {
    const byDocument = groupBy(edits, ({ id }) => this.object(id).written?.text);
    const isAlone = (edit: ObjectEdit) => {
      const { written } = this.object(edit.id);
      return written && byDocument.get(written.text)?.length === 1;
    };
    const [alone, others] = [edits.filter(isAlone), edits.filter((edit) => !isAlone(edit))];
    const routed = alone.flatMap((edit) => this.#route(edit).edits);
    for (const [file, inFile] of groupBy(routed, (edit) => edit.file)) {
      const splices = inFile.flatMap((edit) => ('splices' in edit ? edit.splices : []));
      this.apply([{ file, splices }]);
    }
    for (const { id, intents } of others) this.edit(id, intents);
  }

  #textOf(name: string): string {
    return fileNamed(this.workspace, name)?.text ?? '';
  }

  #home(id: ObjectId) {
    const { home, written } = this.object(id);
    if (!written) throw new Error('Add and remove the objects of an overlay or chart in its YAML.');
    return home;
  }

  #takesObjects(name: string): boolean {
    return isPlain(this.workspace, name) && !isEncryptedText(this.#textOf(name));
  }

  #fileToAddTo(): string {
    const shown = this.selection?.file;
    if (shown !== undefined && this.#takesObjects(shown)) return shown;
    if (this.#takesObjects(FIRST_FILE)) return FIRST_FILE;
    return freeFileName(FIRST_FILE, new Set(this.workspace.files.map(({ name }) => name)));
  }

  /** Adds a document: after another, or at the end of a file, by default the selected one. */
  add(object: JsonObject | string, place: { after?: ObjectId; file?: string } = {}): ObjectId {
    const beside = place.after && this.#home(place.after);
    const after = beside && this.#takesObjects(beside.file) ? beside : undefined;
    const name = after?.file ?? place.file ?? this.#fileToAddTo();
    const text = this.#textOf(name);
    const before = text.slice(0, after?.range.end);
    this.apply([{ file: name, splices: appendDocument(before, object) }]);
    const file = fileNamed(this.workspace, name) ?? { name, text };
    const document = documentAt(file, before.length + file.text.length - text.length - 1);
    // In a JSON file the object joins the others, in one document.
    const item = Math.max(0, project.documents.objectsIn(file, document).length - 1);
    return objectId(PLAIN.id, { file: name, document, item });
  }

  /** Adds a document before all others of the file that holds an object, where its format allows. */
  addFirst(object: JsonObject, beside: ObjectId): ObjectId {
    const { file } = this.#home(beside);
    const splices = prependDocument(this.#textOf(file), object);
    if (!splices) return this.add(object, { file });
    this.apply([{ file, splices }]);
    return objectId(PLAIN.id, { file, document: 0, item: 0 });
  }

  /** Removes the object's document, or its item from a `List`. Later objects move up by one. */
  remove(id: ObjectId): void {
    const { file, range } = this.#home(id);
    const removed = declarationOf(id);
    const countDocuments = () =>
      documentsOf(fileNamed(this.workspace, file) ?? { name: file, text: '' }).length;
    const before = countDocuments();
    const { splices, refused } = removeDocument(this.#textOf(file), range.start, removed.item);
    if (refused) throw new Refused(refused.reason, refused.message, refused.path);
    this.apply([{ file, splices }]);
    if (this.selection?.file !== file) return;
    const left = countDocuments();
    let { document, item } = declarationOf(this.selection.object);
    if (left < before && (document > removed.document || document === left)) document--;
    else if (document === removed.document && item >= removed.item) item = Math.max(0, item - 1);
    this.select(objectId(removed.target, { file, document, item }));
  }

  select(id: ObjectId): void {
    if (id !== this.selection?.object) this.selection = selectionOf(id);
  }

  changeSettings(changes: Partial<Workspace['settings']>): void {
    this.workspace = { ...this.workspace, settings: { ...this.workspace.settings, ...changes } };
  }
}
