import type { JsonObject } from '../base/json.ts';
import type { Identity } from '../schema/identity.ts';
import type { WrittenObject } from './documents.ts';
import type { RenderedObject, Rendering, Target } from './renderer.ts';

/** Names one object of one target. It stays the same while that object's values are edited. */
export type ObjectId = string & { readonly names: 'an object' };

/** Where an object is declared, in terms that an edit to another document leaves true. */
export interface Declaration {
  file: string;
  /** Its index in `documentsOf` the file. */
  document: number;
  /** Its position among the target's objects from that document: 0, unless it is a `List` or the like. */
  item: number;
}

export const PLAIN: Target = { id: '', renderer: 'plain', folder: '' };

export const objectId = (target: string, { file, document, item }: Declaration) =>
  `${target}\0${file}\0${document}\0${item}` as ObjectId;

export function declarationOf(id: ObjectId): Declaration & { target: string } {
  const [target = '', file = '', document, item] = id.split('\0');
  return { target, file, document: Number(document), item: Number(item) };
}

/** Names a file that the form edits as a whole, as it does a kustomization. No cluster receives it. */
export const wholeFileId = (target: string, file: string) =>
  objectId(target, { file, document: 0, item: -1 });

export const isWholeFile = (id: ObjectId) => declarationOf(id).item < 0;

/** An object in its target. It is either `written` in a plain file, or has its renderer's `route`. */
export interface TargetObject
  extends Omit<RenderedObject, 'value' | 'route'>, Partial<Pick<RenderedObject, 'route'>> {
  id: ObjectId;
  item: number;
  /** For a document that cannot be read, a guess. */
  identity: Identity;
  /** Absent for a document that cannot be read. */
  value: JsonObject | undefined;
  written?: WrittenObject;
}

/** A target, rendered. It is the same object for as long as its files are. */
export interface Build extends Omit<Rendering, 'objects'> {
  target: Target;
  objects: readonly TargetObject[];
}
