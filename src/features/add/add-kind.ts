import { newObject } from '../../core/compose/new-object.ts';
import type { KindId } from '../../core/schema/table.ts';
import { addObjects, workspaceObjects } from '../../forms/add-objects.ts';
import { selectedObject } from '../../state/objects.ts';
import { notifyError } from '../../state/notices.ts';
import { workspaceSchema } from '../../state/shapes.ts';

export function addKind(id: KindId): void {
  workspaceSchema(id)
    .then((schema) =>
      addObjects([newObject(id, selectedObject()?.value, workspaceObjects(), schema)]),
    )
    .catch(notifyError);
}
