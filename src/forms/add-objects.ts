import type { Intent } from '../core/base/intent.ts';
import type { JsonObject } from '../core/base/json.ts';
import { keyOrder } from '../core/compose/key-order.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import type { Draft } from '../state/draft.ts';
import { transact } from '../state/edit.ts';
import { readObjects, selectedObject } from '../state/objects.ts';
import { reveal } from '../state/reveal.ts';
import { useWorkspace } from '../state/store.ts';

export const workspaceObjects = () => readObjects().map(({ value }) => value);

/** Runs `add` as one undo step, and hands the object that it gives to the form. */
export function addAndName(add: (draft: Draft) => ObjectRef | undefined): boolean {
  const isAdded = transact((draft) => {
    const added = add(draft);
    if (added) draft.select(added);
  });
  const ref = useWorkspace.getState().selection;
  if (isAdded && ref) reveal({ ref, path: ['metadata', 'name'], focus: 'form' });
  return isAdded;
}

/** Adds objects after the selected one, to which `intents` are applied in the same undo step. */
export function addObjects(objects: readonly JsonObject[], intents: readonly Intent[] = []) {
  return addAndName((draft) => {
    let after = selectedObject()?.ref;
    if (after && intents.length > 0) draft.edit(after, intents, { order: keyOrder });
    const [first] = objects.map((object) =>
      // kubectl applies in order, and a Namespace must exist before what is in it.
      after && object.kind === 'Namespace'
        ? draft.addFirst(object, after.file)
        : (after = draft.add(object, { after })),
    );
    return first;
  });
}
