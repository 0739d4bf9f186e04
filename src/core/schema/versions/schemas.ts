import { memoByText } from '../../base/memo.ts';
import { DEFAULT_VERSION, minorOf } from '../../base/versions.ts';
import { OLDER } from '../generated/older.ts';
import { BUILT_IN_TABLE } from '../generated/table.ts';
import { createSchema } from '../table.ts';
import { applyDifferences } from './differences.ts';
import { NEWER } from './newer.ts';

/** The kinds and fields of any supported version. */
export const schemaOf = memoByText((version) => {
  const distance = minorOf(version) - minorOf(DEFAULT_VERSION);
  const steps = (distance < 0 ? OLDER : NEWER).slice(0, Math.abs(distance));
  return createSchema(steps.reduce(applyDifferences, BUILT_IN_TABLE));
});
