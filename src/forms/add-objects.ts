import type { JsonObject } from '../core/base/json.ts';
import { transact } from '../state/edit.ts';
import { readObjects, selectedObject } from '../state/objects.ts';
import { reveal } from '../state/reveal.ts';
import { useWorkspace } from '../state/store.ts';

export const workspaceObjects = () => readObjects().map(({ value }) => value);

/** Adds objects after the selected one as one undo step, and hands the first to the form. */
export function addObjects(objects: readonly JsonObject[]): void {
  const isAdded = transact((draft) => {
    let after = selectedObject()?.ref;
    const [first] = objects.map((object) =>
      // kubectl applies in order, and a Namespace must exist before what is in it.
      after && object.kind === 'Namespace'
        ? draft.addFirst(object, after.file)
        : (after = draft.add(object, { after })),
    );
    if (first) draft.select(first);
  });
  const ref = useWorkspace.getState().selection;
  if (isAdded && ref) reveal({ ref, path: ['metadata', 'name'], focus: 'form' });
}
