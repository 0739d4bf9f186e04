import type { Intent } from '../../base/intent.ts';
import { deepEqual, itemsAt, type Json, type JsonObject, valueAt } from '../../base/json.ts';
import { pointerOf } from '../../base/path.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import { BuildFault, orFault } from '../build/fault.ts';
import { ANNOTATIONS, withTextMap } from '../build/metadata.ts';
import type { AppliedPatch } from '../build/resource.ts';
import { applyOperations } from '../patch/json-patch.ts';
import { items, withItems } from '../trace/traced.ts';

const MOST_OPERATIONS_TRIED = 100;

function operationOf(intent: Intent, before: Json): JsonObject {
  const path = pointerOf(intent.path);
  if (intent.op === 'set')
    return {
      op: valueAt(before, intent.path) === undefined ? 'add' : 'replace',
      path,
      value: intent.value,
    };
  if (intent.op === 'move') return { op: 'move', from: path, path: pointerOf(intent.to) };
  if (intent.op !== 'insert') return { op: 'remove', path };
  const list = intent.path.slice(0, -1);
  const isLast = intent.path.at(-1) === itemsAt(before, list).length;
  return { op: 'add', path: isLast ? `${pointerOf(list)}/-` : path, value: intent.value };
}

/** The JSON patch from one value to another. */
export function operationsBetween(before: Json, after: Json): JsonObject[] {
  let value = before;
  return diffIntents(before, after).map((intent) => {
    const operation = operationOf(intent, value);
    value = applyIntents(value, [intent]);
    return operation;
  });
}

/** The indexes of one operation, or of the last few, without which a JSON patch gives `wanted`. */
export function needlessOperations(
  { patch, before }: AppliedPatch,
  wanted: Json,
): number[] | undefined {
  const all = items(patch);
  const indexes = [...all.keys()].slice(-MOST_OPERATIONS_TRIED).reverse();
  const choices = [
    ...indexes.map((index) => [index]),
    ...indexes.slice(1).map((_index, at) => indexes.slice(0, at + 2)),
  ];
  return choices.find((dropped) => {
    const kept = withItems(
      patch,
      all.filter((_operation, index) => !dropped.includes(index)),
    );
    const result = orFault(() => withTextMap(applyOperations(before, kept, ''), ANNOTATIONS));
    return !(result instanceof BuildFault) && deepEqual(result.value, wanted);
  });
}
