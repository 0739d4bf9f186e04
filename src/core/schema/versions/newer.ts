import { IN_1_35 } from './1.35.ts';
import { IN_1_36 } from './1.36.ts';
import { IN_1_37 } from './1.37.ts';
import type { Differences } from './differences.ts';

/** The versions after the default one, each against the one before it. */
export const NEWER: readonly Differences[] = [IN_1_35, IN_1_36, IN_1_37];
