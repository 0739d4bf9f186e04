import { expect, test } from 'vitest';
import { edited } from '../../../tools/oracle/fuzz/edits.ts';
import { Random } from '../../../tools/oracle/fuzz/random.ts';
import { BASES, randomTrial } from '../../../tools/oracle/fuzz/trial.ts';
import { leavesOf } from '../../../tools/oracle/verdict.ts';
import { clone, valueAt } from '../base/json.ts';
import { createInspector } from '../pipeline/analyzer.ts';
import { applyIntents } from '../yaml/edit.ts';
import { BOOKKEEPING } from './assigned.ts';
import { cleanUp } from './clean-up.ts';
import { describeUpdate } from './describe.ts';
import { without } from './without.ts';

// The rules of most kinds load only for a workspace that has one of them.
const text = 'apiVersion: apps/v1\nkind: StatefulSet';
const tryOut = await createInspector().tryOutIn([{ name: '', text }]);
const essence = (stored) => leavesOf(without(stored, BOOKKEEPING));

function* pairs(count) {
  for (let index = 0; index < count; index++) {
    const { start, edits } = randomTrial(BASES, 'replace', new Random(5, index));
    yield { baseline: start, written: edited(start, edits), index };
  }
}

test('any update, however wrong, is described in places that the manifest has', () => {
  for (const { baseline, written, index } of pairs(500)) {
    const untouched = clone([baseline, written]);
    const { findings, stored, previous } = tryOut(written, baseline);
    if (findings.some(({ reason }) => reason === 'WrongType')) continue;
    const { changes, isRejected } = describeUpdate(written, baseline, tryOut);
    for (const { path } of changes) expect(valueAt(written, path), `${index}`).toBeDefined();
    if (!isRejected)
      expect(
        changes.some(({ frozen }) => frozen),
        `${index}`,
      ).toBe(false);
    if (changes.length === 0) expect(essence(stored), `${index}`).toEqual(essence(previous));
    expect([baseline, written]).toEqual(untouched);
  }
});

test('cleaning up any manifest leaves what is stored as it was', () => {
  for (const { baseline, written, index } of pairs(100)) {
    const clean = applyIntents(written, cleanUp(written, baseline, tryOut));
    expect(essence(tryOut(clean).stored), `${index}`).toEqual(essence(tryOut(written).stored));
    expect(essence(tryOut(clean, baseline).stored), `${index}`).toEqual(
      essence(tryOut(written, baseline).stored),
    );
  }
});
