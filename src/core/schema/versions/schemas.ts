import { remembered } from '../../base/memo.ts';
import { DEFAULT_VERSION, minorOf } from '../../base/versions.ts';
import { OLDER } from '../generated/older.ts';
import { BUILT_IN_TABLE } from '../generated/table.ts';
import { createSchema, type Schema } from '../table.ts';
import { applyDifferences } from './differences.ts';
import { NEWER } from './newer.ts';

const schemas = new Map<string, Schema>();

/** The kinds and fields of any supported version. */
export function schemaOf(version: string): Schema {
  return remembered(schemas, version, () => {
    const distance = minorOf(version) - minorOf(DEFAULT_VERSION);
    const steps = (distance < 0 ? OLDER : NEWER).slice(0, Math.abs(distance));
    return createSchema(steps.reduce(applyDifferences, BUILT_IN_TABLE));
  });
}
