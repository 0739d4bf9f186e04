import type { Intent } from '../../base/intent.ts';
import { deepEqual, type JsonObject } from '../../base/json.ts';
import { applyIntents } from '../../yaml/edit.ts';
import { NAME } from '../build/metadata.ts';
import { type Changes, editsFor, type Scene } from './scene.ts';
import type { Plan } from './write.ts';

const MOST_STEPS = 50;

interface Step {
  tag: string;
  value: JsonObject;
  before: Changes;
  after: Changes;
}

/**
 * The last edits. Taking one back restores even what the sources no longer show: a comment, the
 * place of a key, or a patch that repeated its base.
 */
export class Trail {
  private steps: Step[] = [];

  note({ resource, value, tree }: Scene, { changes }: Scene): void {
    const before = new Map([...changes.keys()].map((name) => [name, tree.read(name)]));
    this.steps = [{ tag: resource.tag, value, before, after: changes }, ...this.steps].slice(
      0,
      MOST_STEPS,
    );
  }

  /** The earliest state with the wanted value, among those from which only edits of this object lead here. */
  waysBack(scene: Scene, intents: readonly Intent[]): Plan[] {
    const wanted = applyIntents(scene.value, intents);
    // The hash in a name follows from the rest.
    const unhashed = (value: JsonObject) =>
      scene.resource.needsHash ? applyIntents(value, [{ op: 'remove', path: NAME }]) : value;
    const plans: Plan[] = [];
    let files: Changes = new Map();
    const textOf = (name: string) =>
      (files.has(name) ? files.get(name) : scene.tree.read(name))?.text;
    for (const { tag, value, before, after } of this.steps) {
      if (
        tag !== scene.resource.tag ||
        ![...after].every(([name, file]) => textOf(name) === file?.text)
      )
        continue;
      const earlier = (files = new Map([...files, ...before]));
      const mayWrite =
        scene.routing.options.toBase || [...earlier.keys()].every((name) => !scene.isShared(name));
      if (mayWrite && deepEqual(unhashed(value), unhashed(wanted)))
        plans.unshift(() => editsFor(scene.tree, earlier));
    }
    return plans;
  }
}
