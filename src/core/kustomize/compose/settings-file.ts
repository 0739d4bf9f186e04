import type { Intent } from '../../base/intent.ts';
import { type Json, mapOf } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import { applySplices } from '../../base/text.ts';
import { classify } from '../../files/classify.ts';
import { documentsIn } from '../../files/recognise.ts';
import { documentsOf } from '../../render/documents.ts';
import { folderOf } from '../../render/paths.ts';
import type { SourceFile } from '../../render/tree.ts';
import { appendDocument } from '../../yaml/documents.ts';
import { applyIntents, editDocument, WHOLE_DOCUMENT } from '../../yaml/edit.ts';
import { settingsOrder } from '../read/shapes.ts';

/** The kustomizations among some files, by their folders. */
export const kustomizationsOf = memoByObject(
  (files: readonly SourceFile[]): ReadonlyMap<string, SourceFile> => {
    const classes = classify(files);
    const found = files.filter(({ name }) => classes.get(name)?.role === 'kustomization');
    return new Map(found.map((file) => [folderOf(file.name), file]));
  },
);

export const settingsIn = ({ text }: SourceFile) => mapOf([...documentsIn(text)].find(Boolean));

/** A kustomization or transformer after the intents that each of its documents calls for. */
export function editSettingsFile(file: SourceFile, change: (fields: Json) => Intent[]): SourceFile {
  const fault = (reason: string) =>
    new Error(`${file.name} must change too, and cannot. ${reason}`);
  if ([...documentsIn(file.text)].every((fields) => fields === null)) {
    const intents = change({});
    const splices = intents[0] && appendDocument(file.text, applyIntents({}, intents));
    return splices ? { ...file, text: applySplices(file.text, splices) } : file;
  }
  const pieces = documentsOf(file).map(({ start, end }) => {
    const piece = file.text.slice(start, end);
    const [fields] = documentsIn(piece);
    if (fields === undefined && piece.trim()) throw fault('Correct its YAML first.');
    const intents = fields ? change(fields) : [];
    if (intents.length === 0) return piece;
    const { splices, refused } = editDocument(piece, WHOLE_DOCUMENT, intents, {
      shared: 'detach',
      order: settingsOrder(fields),
    });
    if (refused) throw fault(refused.message);
    return applySplices(piece, splices);
  });
  const text = pieces.join('');
  return text === file.text ? file : { ...file, text };
}
