import { deepEqual, isObject, type JsonObject, stringAt } from '../base/json.ts';
import { memoByObject, memoByText } from '../base/memo.ts';

/**
 * Repositories hold the same large definition in several places. This gives a definition with the
 * very `spec` of an equal one that is still about, so that all that is known of that counts.
 */
export function createSpecSharer(): (written: JsonObject) => JsonObject {
  const latestNamed = memoByText((): { spec?: WeakRef<JsonObject> } => ({}));
  return memoByObject((written: JsonObject) => {
    if (!isObject(written.spec)) return written;
    const latest = latestNamed(stringAt(written, ['metadata', 'name']) ?? '');
    const spec = latest.spec?.deref();
    if (spec && deepEqual(spec, written.spec)) return { ...written, spec };
    latest.spec = new WeakRef(written.spec);
    return written;
  });
}
