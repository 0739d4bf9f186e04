// The type of `#catalogue`. A build makes that module; without one, it is tools/catalogue/groups.ts.
import type { CatalogueGroup } from './group.ts';

export const GROUPS: readonly CatalogueGroup[];
