import { classify } from '../files/classify.ts';
import type { Build } from '../render/object.ts';
import type { SourceFile } from '../render/tree.ts';

/** A target, and the files that it is made from. */
export type KnownTarget = Pick<Build, 'target' | 'reads'>;

/** The targets that are made from all of one's files and more, as an overlay is from its base. */
export function dependentsOf({ reads }: KnownTarget, all: readonly KnownTarget[]): KnownTarget[] {
  const names = [...reads];
  return all.filter(
    (one) => one.reads.size > reads.size && names.every((name) => one.reads.has(name)),
  );
}

/** Where the edits of a target's object go. */
export interface Destination {
  /** A folder or file. */
  name: string;
  /** The other targets that change with it. */
  sharedBy: string[];
}

export const idsOf = (targets: readonly KnownTarget[]) => targets.map(({ target }) => target.id);

export const ownDestination = (own: KnownTarget, all: readonly KnownTarget[]): Destination => ({
  name: own.target.id,
  sharedBy: idsOf(dependentsOf(own, all)),
});

/** For an object declared in the file `home`. Absent if that is the target's own, or a template. */
export function baseDestination(
  own: KnownTarget,
  all: readonly KnownTarget[],
  files: readonly SourceFile[],
  home: string,
): Destination | undefined {
  const { role, folder = '' } = classify(files).get(home) ?? {};
  if (role !== 'resource' && role !== 'kustomization' && role !== 'manifest') return undefined;
  const others = all.filter((one) => one !== own && one.reads.has(home));
  const isOwn = folder === own.target.folder && others.length === dependentsOf(own, all).length;
  return isOwn ? undefined : { name: home, sharedBy: idsOf(others) };
}
