import { newObject } from '../../core/compose/new-object.ts';
import { builtInSchema } from '../../core/schema/built-in.ts';
import type { KindId } from '../../core/schema/table.ts';
import { addObjects, workspaceObjects } from '../../forms/add-objects.ts';
import { selectedObject } from '../../state/objects.ts';

export function addKind(id: KindId): void {
  addObjects([newObject(id, selectedObject()?.value, workspaceObjects(), builtInSchema)]);
}
