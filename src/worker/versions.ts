import { type ObjectDifference, compareAnalyses } from '../core/pipeline/compare.ts';
import type { ObjectId } from '../core/render/object.ts';
import type { QueryContext } from './queries.ts';

export interface VersionPair {
  from: string;
  to: string;
}

export type VersionDifference = ObjectDifference & { id: ObjectId | undefined };

export async function compareVersions(context: QueryContext, versions: VersionPair) {
  const { workspace, analyze } = context;
  const analyzeIn = (version: string) =>
    analyze({ ...workspace, settings: { ...workspace.settings, version } });
  const before = await analyzeIn(versions.from);
  const after = await analyzeIn(versions.to);
  const objects = compareAnalyses(before, after).map((difference): VersionDifference => ({
    ...difference,
    id: after.documents[difference.document]?.id,
  }));
  return { ...versions, objects, total: after.documents.length };
}
