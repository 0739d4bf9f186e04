import { memoByText } from '../../base/memo.ts';
import { DEFAULT_VERSION, minorOf } from '../../base/versions.ts';
import { OLDER } from '../generated/older.ts';
import { BUILT_IN_TABLE } from '../generated/table.ts';
import { createSchema, type SchemaTable } from '../table.ts';
import { IN_1_36 } from './1.36.ts';
import { applyDifferences } from './differences.ts';
import { NEWER } from './newer.ts';

function tableOf(version: string): SchemaTable {
  const distance = minorOf(version) - minorOf(DEFAULT_VERSION);
  const steps = (distance < 0 ? OLDER : NEWER).slice(0, Math.abs(distance));
  return steps.reduce(applyDifferences, BUILT_IN_TABLE);
}

/** The kinds and fields of any supported version. */
export const schemaOf = memoByText((version) => createSchema(tableOf(version)));

/** Until they are served as v1, their gate stands for their beta API too, which has the same fields. */
export const withMutatingPolicies = memoByText((version) => {
  const table = tableOf(version);
  if (table.types.MutatingAdmissionPolicy) return schemaOf(version);
  const beta = Object.entries(IN_1_36.kinds)
    .filter(([id]) => id.includes('MutatingAdmissionPolicy'))
    .map(([id, type]) => [id.replace('/v1 ', '/v1beta1 '), type] as const);
  const types = Object.entries(IN_1_36.types).filter(([name]) => !table.types[name]);
  return createSchema(
    applyDifferences(table, { kinds: Object.fromEntries(beta), types: Object.fromEntries(types) }),
  );
});
