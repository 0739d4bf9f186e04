import type { JsonObject } from '../../base/json.ts';
import type { Path } from '../../base/path.ts';
import { isOperation, patchAt, PatchFault } from '../json-patch.ts';
import { Denial, TEMPLATE } from './run.ts';
import type { Plaintext } from './types.ts';

export const NO_OPERATION = 'It names no operation. Use add, replace or remove.';

/** Changes the object in place, and gives the place. `source` is the part of the rule that asks for it. */
export function patch(
  object: JsonObject,
  { op, path = '', value = null }: Plaintext,
  source: Path,
): Path {
  if (!isOperation(op))
    throw new Denial([...TEMPLATE, 'operation'], NO_OPERATION, 'PolicyNoOperation');
  try {
    return patchAt(object, op, path, value);
  } catch (error) {
    if (!(error instanceof PatchFault)) throw error;
    throw new Denial(source, `${error.message.replace(/^./, (first) => first.toUpperCase())}.`);
  }
}
