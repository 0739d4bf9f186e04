import type { Intent } from '../../base/intent.ts';
import { deepEqual, isObject, type Json, keysOf, mapOf, valueAt } from '../../base/json.ts';
import { formatPath, type Path, samePath, startsWith } from '../../base/path.ts';
import type { Refusing, Routed } from '../../render/renderer.ts';
import { refuse } from '../../render/routing.ts';
import { applyIntents, diffIntents } from '../../yaml/edit.ts';
import { Refused } from '../../yaml/edit/refusal.ts';
import { NAME } from '../build/metadata.ts';
import { firstId } from '../build/resource.ts';
import { descend } from '../trace/traced.ts';
import { spotsOf } from '../trace/writers.ts';
import { blankItemsNamed } from './blank-items.ts';
import { choose } from './choose.ts';
import { entryPlans } from './entries.ts';
import { generatorPlans } from './generator-entries.ts';
import { editInPlace, listsShiftedBy } from './in-place.ts';
import { patchPlans } from './patch-plans.ts';
import { editsFor, type Scene } from './scene.ts';
import type { Trail } from './trail.ts';
import { atStage, sourceIntents } from './unrender.ts';
import type { Plan } from './write.ts';

/** What differs, with a generator's data key by key. */
function changesOf({ value, resource }: Scene, wanted: Json): Intent[] {
  return diffIntents(value, wanted).flatMap((intent) => {
    const [before, after] = [valueAt(value, intent.path), valueAt(wanted, intent.path)];
    const isData =
      resource.generator && samePath(intent.path, ['data']) && isObject(before ?? after);
    const parts = isData && keysOf(before ?? after).length > 0;
    return parts ? diffIntents(mapOf(before), mapOf(after), intent.path) : intent;
  });
}

/** Makes one change with the kustomization's own field for it, if there is one that fits. */
function withEntry(
  scene: Scene,
  intent: Intent,
  refusals: Refused[],
): { scene: Scene; isDone: boolean } {
  const { path } = intent;
  const edit = {
    path,
    field: descend(scene.resource.body, path),
    wanted: 'value' in intent ? intent.value : undefined,
  };
  const { plans = [], release } = generatorPlans(scene, edit) ?? entryPlans(scene, edit) ?? {};
  const done = choose(scene, [intent], plans, refusals);
  if (done) return { scene: done, isDone: true };
  const edits = release?.();
  return { scene: (edits && scene.after(edits)) ?? scene, isDone: false };
}

/** Makes changes where the values are written, or in a patch. */
function withSources(
  scene: Scene,
  intents: readonly Intent[],
  refusals: Refused[],
): Scene | undefined {
  const { resource, routing } = scene;
  const steps = sourceIntents(scene, intents);
  const declared = { metadata: { name: firstId(resource).name } };
  const inPlace: Plan = () =>
    editInPlace(scene, resource.body, atStage(scene, declared, steps), (spot) =>
      scene.mayEdit(spot),
    );
  const { revising, adding } = patchPlans(scene, steps);
  const isPatched = steps.some(({ path }) => {
    const { by, value, over } = descend(resource.body, path);
    return (value !== undefined || over) && by.role === 'patch' && scene.owns(by);
  });
  const patches = routing.options.toBase ? (isPatched ? revising : []) : [...revising, ...adding];
  const isDirect = scene.mayEdit(resource.home) && !isPatched;
  return choose(scene, intents, isDirect ? [inPlace, ...patches] : [...patches, inPlace], refusals);
}

function carryOut(
  start: Scene,
  intents: readonly Intent[],
  refusals: Refused[],
): Scene | undefined {
  const changes = changesOf(start, applyIntents(start.value, intents));
  const shifted = changes.flatMap(listsShiftedBy);
  let scene = start;
  const rest = changes.filter((change) => {
    if (shifted.some((list) => startsWith(change.path, list))) return true;
    const next = withEntry(scene, change, refusals);
    scene = next.scene;
    return !next.isDone;
  });
  if (deepEqual(applyIntents(scene.value, rest), scene.value)) return scene;
  // A rename or a move takes its comments along, which the changes that it amounts to would not.
  return withSources(scene, scene === start ? intents : rest, refusals);
}

/** A blank item is taken out of its JSON patch once it has a name, and added anew by that name. */
function carryOutByName(start: Scene, intents: readonly Intent[]): Scene | undefined {
  const wanted = applyIntents(start.value, intents);
  const [path] = intents.flatMap((intent) => blankItemsNamed(start, wanted, intent.path));
  const without = path && carryOut(start, [{ op: 'remove', path, keep: 0 }], []);
  return without && carryOut(without, diffIntents(without.value, wanted), []);
}

/** Names what has the last word on a field. */
function whatFixes({ resource, top, routing }: Scene, paths: readonly Path[]): Refusing {
  const fixerOf = (path: Path) =>
    spotsOf(resource.body, path).find(({ role }) => role !== 'base' && role !== 'patch');
  const path = paths.findLast(fixerOf) ?? paths[0] ?? [];
  const fixer = fixerOf(path);
  const field = formatPath(path) || 'This';
  let message = `No patch in ${top.folder || 'this kustomization'} gives ${field} that value. Change it in the YAML.`;
  if (routing.fault) message = `kustomize would not build that. ${routing.fault}`;
  else if (fixer)
    message = `${field} is set by ${fixer.role} in ${fixer.document.file}. Change it there.`;
  else if (routing.options.toBase)
    message = `Changing ${field} in the base would not give it that value here.`;
  return refuse(message, path, (fixer ?? spotsOf(resource.body, path)[0])?.range());
}

/** The edits to sources after which the object is as the intents leave it. Each is tried by building again. May throw a `Refused`. */
export function route(start: Scene, intents: readonly Intent[], trail: Trail): Routed {
  const refusals: Refused[] = [];
  const scene =
    choose(start, intents, trail.waysBack(start, intents), refusals) ??
    carryOutByName(start, intents) ??
    carryOut(start, intents, refusals);
  if (scene) {
    trail.note(start, scene);
    return { edits: editsFor(start.routing.tree, scene.changes) };
  }

  const paths = diffIntents(start.value, applyIntents(start.value, intents)).map(
    ({ path }) => path,
  );
  const explained = refusals.find(
    ({ refusal }) => refusal.reason === 'shape' && samePath(refusal.path, NAME),
  );
  const refusing = whatFixes(start, paths);
  return explained ? { ...refusing, refused: explained.refusal } : refusing;
}
