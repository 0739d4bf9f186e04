import { type ObjectDifference, compareAnalyses } from '../core/pipeline/compare.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import type { QueryContext } from './queries.ts';

export interface VersionPair {
  from: string;
  to: string;
}

export type VersionDifference = ObjectDifference & { ref: ObjectRef | undefined };

export async function compareVersions(context: QueryContext, versions: VersionPair) {
  const { workspace, analyze } = context;
  const { refAt } = await context.analyzed();
  const analyzeIn = (version: string) =>
    analyze({ ...workspace, settings: { ...workspace.settings, version } });
  const before = await analyzeIn(versions.from);
  const after = await analyzeIn(versions.to);
  const objects = compareAnalyses(before, after).map((difference): VersionDifference => ({
    ...difference,
    ref: refAt(difference.document),
  }));
  return { ...versions, objects, total: after.documents.length };
}
