import type { Intent } from '../../base/intent.ts';
import { itemsOf, type Json, stringOf } from '../../base/json.ts';
import { applySplices, shift, type Splice } from '../../base/text.ts';
import type { FileEdit } from '../../render/tree.ts';
import {
  editDocument,
  type EditOptions,
  type EditResult,
  WHOLE_DOCUMENT,
} from '../../yaml/edit.ts';
import { draftOf } from '../../yaml/edit/draft.ts';
import { styleOf } from '../../yaml/edit/layout.ts';
import { Printer } from '../../yaml/edit/print.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { settingsOrder } from '../read/shapes.ts';
import type { SourceDocument, Spot } from '../trace/spot.ts';
import type { Scene } from './scene.ts';

/** One way to carry out an edit. It is worked out only if those before it fail. */
export type Plan = () => FileEdit[] | undefined;

export function splicesOf({ splices, refused }: EditResult): Splice[] {
  if (refused) throw new Refused(refused.reason, refused.message, refused.path);
  return splices;
}

/** Changes a file, or a string that holds YAML. */
export function spliceSource(
  scene: Scene,
  { file, host }: SourceDocument,
  splices: Splice[],
): FileEdit {
  if (!host) return { file, splices };
  const value = applySplices(stringOf(host.node?.value), splices);
  return editSource(scene, host.document, [{ op: 'set', path: host.path, value }]);
}

/** The paths of the intents start at the document's root. */
export function editSource(
  scene: Scene,
  document: SourceDocument,
  intents: readonly Intent[],
  order?: EditOptions['order'],
): FileEdit {
  const { shared } = scene.routing.options;
  const splices = splicesOf(
    editDocument(document.text, WHOLE_DOCUMENT, intents, { shared, order }),
  );
  return spliceSource(
    scene,
    document,
    splices.map((splice) => shift(splice, document.start)),
  );
}

export function editSettings(scene: Scene, { document }: Spot, ...intents: Intent[]): FileEdit[] {
  return [editSource(scene, document, intents, settingsOrder(document.node.value))];
}

export const setting = ({ path }: Spot, value: Json): Intent => ({ op: 'set', path, value });

/** A list or map that is left empty goes too. */
export const removing = ({ path }: Spot): Intent => ({ op: 'remove', path, keep: 0 });

export function appending(list: Spot, value: Json): Intent {
  return { op: 'insert', path: [...list.path, itemsOf(list.node?.value).length], value };
}

/** A new document, indented like one that is there. */
export function printLike({ text, node }: SourceDocument, value: Json): string {
  const printer = new Printer({ ...styleOf(text, node), json: false, tight: false });
  const { kind, members } = draftOf(value);
  return `${printer.members(kind, members, 0)}\n`;
}
