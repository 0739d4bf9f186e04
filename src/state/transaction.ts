import { groupBy } from '../core/base/collections.ts';
import type { Fix } from '../core/base/finding.ts';
import type { Intent } from '../core/base/intent.ts';
import type { JsonObject } from '../core/base/json.ts';
import type { Splice } from '../core/base/text.ts';
import { keyOrder } from '../core/compose/key-order.ts';
import { settingsOrder } from '../core/kustomize/read/shapes.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import { withEdits } from '../core/render/memory-tree.ts';
import {
  declarationOf,
  isWholeFile,
  type ObjectId,
  objectId,
  PLAIN,
  type TargetObject,
} from '../core/render/object.ts';
import { isWithin } from '../core/render/paths.ts';
import type { FileEdit, FileRange } from '../core/render/tree.ts';
import { routeAddition, routeRemoval } from '../core/targets/route-objects.ts';
import { type Mendable, routeFix } from '../core/targets/route-fix.ts';
import {
  type ObjectEditOptions,
  type Outcome,
  type RoutedEdit,
  routeEdit,
} from '../core/targets/route.ts';
import { appendDocument, prependDocument, removeDocument } from '../core/yaml/documents.ts';
import type { Refusal, Sharing } from '../core/yaml/edit.ts';
import { Refused } from '../core/yaml/edit/refusal.ts';
import { isEncryptedText } from '../core/yaml/encrypted.ts';
import { objectsIn } from '../core/yaml/read.ts';
import { freeFileName } from '../persist/file-names.ts';
import { fileNamed, type Selection, selectionOf, type Workspace } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { goesToBase } from './destination.ts';
import { buildOf, isPlain, objectIn, project, scopeOf } from './project.ts';

export interface ObjectEdit {
  id: ObjectId;
  intents: readonly Intent[];
}

const FIRST_FILE = 'manifests.yaml';

/** With the line that has the last word, if that is known. */
export class EditRefused extends Refused {
  readonly at: FileRange | undefined;

  constructor({ reason, message, path }: Refusal, at?: FileRange) {
    super(reason, message, path);
    this.at = at;
  }
}

function accepted(routed: RoutedEdit): Outcome {
  if (routed.refused) throw new EditRefused(routed.refused, routed.at);
  return routed;
}

/** A workspace being changed step by step. Each step sees the ones before it. */
export class Transaction {
  workspace: Workspace;
  selection: Selection | undefined;
  /** The exact edits, for each file that only one step has touched. */
  readonly splices = new Map<string, readonly Splice[]>();
  /** The objects that change without having been edited. */
  readonly alongWith = new Map<ObjectId, TargetObject>();
  /** The other targets that a fix has mended too. */
  readonly alsoIn = new Set<string>();
  /** The overlay's own file that took an edit which was sent to the base. */
  overriddenIn: string | undefined;
  readonly #edited = new Set<ObjectId>();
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

  /** An edit must not reach another target unasked, and that takes knowing them all. */
  #scopeFor(id: ObjectId) {
    if (useAnalysis.getState().targetsToCome && !objectIn(this.workspace, id)?.written)
      throw new Error('The other targets are still being rendered. Try again in a moment.');
    return scopeOf(this.workspace);
  }

  #optionsFor(id: ObjectId): ObjectEditOptions {
    return {
      order: isWholeFile(id) ? settingsOrder(objectIn(this.workspace, id)?.value) : keyOrder,
      shared: this.shared,
      toBase: goesToBase(this.workspace, id),
    };
  }

  #route({ id, intents }: ObjectEdit, options?: ObjectEditOptions): Outcome {
    const all = { ...this.#optionsFor(id), ...options };
    return accepted(routeEdit(this.#scopeFor(id), this.object(id), intents, all));
  }

  /** The editor then shows the file that the edit went to. */
  #carryOut(id: ObjectId, { edits, files, alongWith = [] }: Outcome): void {
    this.apply(edits, files);
    this.#edited.add(id);
    this.alongWith.delete(id);
    for (const other of alongWith)
      if (!this.#edited.has(other.id)) this.alongWith.set(other.id, other);
    const written = edits.flatMap((edit) => ('splices' in edit ? edit.file : []));
    const file = written.at(-1);
    if (file && this.selection?.object === id) this.selection = { file, object: id };
  }

  edit(id: ObjectId, intents: readonly Intent[], options?: ObjectEditOptions): void {
    const outcome = this.#route({ id, intents }, options);
    const { target, file: home } = declarationOf(id);
    const folder = goesToBase(this.workspace, id)
      ? buildOf(this.workspace, target)?.target.folder
      : undefined;
    if (
      folder !== undefined &&
      !isWithin(home, folder) &&
      outcome.edits.every(({ file }) => isWithin(file, folder))
    )
      this.overriddenIn = outcome.edits.at(-1)?.file;
    this.#carryOut(id, outcome);
  }

  fix(id: ObjectId, problem: Mendable, fix: Fix): void {
    const options = this.#optionsFor(id);
    const outcome = accepted(routeFix(this.#scopeFor(id), this.object(id), problem, fix, options));
    this.#carryOut(id, outcome);
    for (const target of outcome.alsoIn ?? []) this.alsoIn.add(target);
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
    return written && !isWholeFile(id) ? home : undefined;
  }

  /** The overlay that the selected object is in takes new ones. Beside a chart they go to a plain file. */
  #addToTarget(object: JsonObject | string): ObjectId | undefined {
    const id = this.selection?.object;
    const target = id && declarationOf(id).target;
    const [value] = typeof object === 'string' ? objectsIn(object) : [object];
    if (!id || !target || !value || !buildOf(this.workspace, target)?.add) return undefined;
    const options = { ...this.#optionsFor(id), beside: objectIn(this.workspace, id) };
    const routed = routeAddition(this.#scopeFor(id), target, value, options);
    const { edits, files } = accepted(routed);
    this.apply(edits, files);
    return routed.added;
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
    const rendered = this.#addToTarget(object);
    if (rendered) return rendered;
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
    const file = this.#home(beside)?.file;
    if (file === undefined) return this.add(object);
    const splices = prependDocument(this.#textOf(file), object);
    if (!splices) return this.add(object, { file });
    this.apply([{ file, splices }]);
    return objectId(PLAIN.id, { file, document: 0, item: 0 });
  }

  /** The form goes on to the object that takes its place in the target. */
  #removeRendered(id: ObjectId): void {
    const objects = () => buildOf(this.workspace, declarationOf(id).target)?.objects ?? [];
    const index = objects().findIndex((one) => one.id === id);
    const routed = routeRemoval(this.#scopeFor(id), this.object(id), this.#optionsFor(id));
    this.#carryOut(id, accepted(routed));
    const next = objects()[index] ?? objects().at(-1);
    if (next && this.selection?.object === id)
      this.selection = { ...this.selection, object: next.id };
  }

  /** Removes the object's document, or its item from a `List`. Later objects move up by one. */
  remove(id: ObjectId): void {
    const home = this.#home(id);
    if (!home) return this.#removeRendered(id);
    const { file, range } = home;
    const removed = declarationOf(id);
    const countDocuments = () =>
      documentsOf(fileNamed(this.workspace, file) ?? { name: file, text: '' }).length;
    const before = countDocuments();
    const { splices, refused } = removeDocument(this.#textOf(file), range.start, removed.item);
    if (refused) throw new EditRefused(refused);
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
