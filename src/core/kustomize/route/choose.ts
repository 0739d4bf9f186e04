import type { Intent } from '../../base/intent.ts';
import { type Path, samePath } from '../../base/path.ts';
import { agreeAt, pathsDecidedBy } from '../../render/routing.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { ENCRYPTED_REASON } from '../../yaml/encrypted.ts';
import { NAME } from '../build/metadata.ts';
import type { Scene } from './scene.ts';
import type { Plan } from './write.ts';

/** 0 if only what was asked for changes, 1 if other objects do, 2 if more of this one does. */
function sideEffects(scene: Scene, next: Scene, intents: readonly Intent[]): number | undefined {
  const wanted = applyIntents(scene.value, intents);
  const holds = (path: Path) => agreeAt(wanted, next.value, path);
  if (!diffIntents(scene.value, wanted).flatMap(pathsDecidedBy).every(holds)) return undefined;
  const isHash = (path: Path) => scene.resource.needsHash && samePath(path, NAME);
  const differing = diffIntents(next.value, wanted).filter(
    ({ path }) => !holds(path) && !isHash(path),
  );
  if (differing.length > 0) return 2;
  return !scene.resource.needsHash && scene.changesOthers(next) ? 1 : 0;
}

/** Tries each plan by building again, and takes the first of those that do least besides. */
export function choose(
  scene: Scene,
  intents: readonly Intent[],
  plans: readonly Plan[],
  refusals: Refused[],
): Scene | undefined {
  let best: { scene: Scene; effects: number } | undefined;
  for (const plan of plans) {
    try {
      const edits = plan();
      const next = edits && scene.after(edits);
      const effects = next && sideEffects(scene, next, intents);
      if (effects === 0) return next;
      if (next && effects !== undefined && effects < (best?.effects ?? Infinity))
        best = { scene: next, effects };
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      // An alias is the user's to decide about, and a secret is not to be written elsewhere in the clear.
      if (!best && (error.refusal.reason === 'shared' || error.message === ENCRYPTED_REASON))
        throw error;
      refusals.push(error);
    }
  }
  return best?.scene;
}
