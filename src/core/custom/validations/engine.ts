import type { Gates } from '../../base/gates.ts';
import type { Schema } from '../../schema/openapi/schema.ts';
import { RuleChecker } from './rule-checker.ts';
import { checkRules } from './rules.ts';

/** All that needs CEL. It loads only when a definition has rules. */
export const celEngine = {
  checkRules,
  checkerFor: (root: Schema, gates: Gates) => new RuleChecker(root, gates),
};

export type RuleEngine = typeof celEngine;
