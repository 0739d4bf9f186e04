import { classify } from '../files/classify.ts';
import { createInspector } from '../pipeline/analyzer.ts';
import type { Inspection } from '../pipeline/findings/diagnostics.ts';
import { possibleTargets } from '../targets/find.ts';
import { compareSides } from './compare-sides.ts';
import type { Impact } from './impact.ts';
import { type Revision, scopesIn, sideOf } from './side.ts';

/**
 * A base that nothing includes any more becomes a target, and would seem to have taken over the
 * objects. So what is a target on one side is one on the other too, if it is there at all.
 */
function withTargetsOf(other: Inspection, own: Inspection, revision: Revision): Revision {
  const idsIn = ({ targets }: Inspection) => new Set(targets.map(({ target }) => target.id));
  const [theirs, ours] = [idsIn(other), idsIn(own)];
  const missing = possibleTargets(classify(revision.files))
    .map(({ target }) => target)
    .filter(({ id }) => theirs.has(id) && !ours.has(id));
  if (missing.length === 0) return revision;
  const targets = [...missing, ...(revision.options?.targets ?? [])];
  return {
    ...revision,
    parts: missing.map(({ id }) => id),
    options: { ...revision.options, targets },
  };
}

/** Each side may have its own targets and cluster. The old one is all that the cluster is taken to hold. */
export async function compareRevisions(before: Revision, after: Revision): Promise<Impact> {
  const inspector = createInspector({ withoutHints: true });
  const optionsOf = ({ options }: Revision) => ({ ...options, baselines: undefined });
  const inspect = (revision: Revision) => inspector.inspect(revision.files, optionsOf(revision));
  const [first, second] = [await inspect(before), await inspect(after)];
  const [old, next] = [withTargetsOf(second, first, before), withTargetsOf(first, second, after)];
  const earlier = old === before ? first : await inspect(old);
  const later = next === after ? second : await inspect(next);
  const scopes = scopesIn([earlier, later]);
  return compareSides(
    sideOf('old', old, earlier, scopes),
    sideOf('new', next, later, scopes),
    ({ side, target }) => inspector.tryOutIn(side.files, optionsOf(side), target.id),
  );
}
