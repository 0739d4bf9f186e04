import { sameItems } from '../base/collections.ts';
import { deepEqual } from '../base/json.ts';
import { checkObjectCount } from '../base/limits.ts';
import { memoByObject } from '../base/memo.ts';
import { DocumentCache, documentAt } from '../render/documents.ts';
import { treeOf } from '../render/memory-tree.ts';
import { type Build, objectId, type TargetObject } from '../render/object.ts';
import type {
  RenderContext,
  RenderedObject,
  Renderer,
  Rendering,
  Target,
} from '../render/renderer.ts';
import type { FileTree, SourceFile } from '../render/tree.ts';
import { identityOf } from '../schema/identity.ts';
import type { Client } from '../yaml/parse/piece.ts';
import { kustomizesCharts, RENDERERS } from './renderers.ts';

export interface ProjectOptions {
  /** Who reads the text: `kubectl` (the default), or the server itself, as for a body sent over `http`. */
  client?: Client;
  /** Called before a target is rendered, to show progress. */
  onRender?: (target: Target) => void;
}

function toBuild(target: Target, { objects, ...rest }: Rendering, tree: FileTree): Build {
  checkObjectCount(objects.length);
  const counts = new Map<string, number>();
  const named = new Map<RenderedObject, TargetObject>();
  // Objects are counted as they are declared, since a rename changes the order that they come in.
  for (const object of objects.toSorted((a, b) => a.home.range.start - b.home.range.start)) {
    const { file, range } = object.home;
    const source = tree.read(file);
    const document = source ? documentAt(source, range.start) : 0;
    const item = counts.get(`${document} ${file}`) ?? 0;
    counts.set(`${document} ${file}`, item + 1);
    const id = objectId(target.id, { file, document, item });
    named.set(object, { ...object, id, item, identity: identityOf(object.value) });
  }
  return { ...rest, target, objects: objects.flatMap((object) => named.get(object) ?? []) };
}

/** A file that comes or goes may change what a folder lists. */
const namesOf = memoByObject((files: readonly SourceFile[]) =>
  files.map(({ name }) => name).join('\0'),
);

interface KnownBuild {
  build: Build;
  context: RenderContext;
  names: string;
  /** What each of the build's `reads` gave. */
  inputs: (SourceFile | undefined)[];
}

/** Renders the targets of a changing set of files, each again only when a file that it read has changed. */
export class Project {
  readonly documents: DocumentCache;
  readonly #renderers = new Map<Target['renderer'], Renderer>();
  /** Two for each target, as typing in a form starts each time from the files before it. */
  readonly #builds = new Map<string, KnownBuild[]>();
  readonly #onRender: ProjectOptions['onRender'];
  #adopted: readonly SourceFile[] = [];
  #rendersCharts = false;

  constructor({ client, onRender }: ProjectOptions = {}) {
    this.#onRender = onRender;
    this.documents = new DocumentCache(client);
  }

  /** Caches go by a file's identity, and a caller may make its files anew or change them in place. */
  adopt(files: readonly SourceFile[]): readonly SourceFile[] {
    const last = this.#adopted;
    const known = treeOf(last);
    const adopted = files.map((given) => {
      const { name, text } = given;
      const file = known.read(name);
      if (file?.text === text) return file;
      return Object.isFrozen(given) ? given : { name, text };
    });
    return (this.#adopted = sameItems(last, adopted) ? last : adopted);
  }

  /** Fetches the code that these targets need. */
  async load(targets: readonly Target[], files = this.#adopted): Promise<void> {
    if (!this.#rendersCharts && kustomizesCharts(files)) {
      this.#renderers.set('kustomize', await RENDERERS.kustomize(true));
      this.#rendersCharts = true;
      this.#builds.clear();
    }
    const all = targets.flatMap((target) => [target, target.definedBy?.within ?? target]);
    for (const name of new Set(all.map(({ renderer }) => renderer))) {
      if (name !== 'plain' && !this.#renderers.has(name))
        this.#renderers.set(name, await RENDERERS[name]());
    }
  }

  /** Absent until the target's renderer is loaded. */
  build(target: Target, files: readonly SourceFile[], context: RenderContext): Build | undefined {
    const renderer = this.#renderers.get(target.renderer);
    if (!renderer) return undefined;
    const [tree, names] = [treeOf(files), namesOf(files)];
    const inputsOf = ({ reads, watches = [] }: Build) =>
      [...reads, ...watches].map((name) => tree.read(name));
    const holds = (known: KnownBuild) =>
      known.names === names &&
      deepEqual([known.build.target, known.context], [target, context]) &&
      sameItems(known.inputs, inputsOf(known.build));
    const recent = this.#builds.get(target.id) ?? [];
    let known = recent.find(holds);
    if (!known) {
      this.#onRender?.(target);
      const buildOuter = (outer: Target) => this.build(outer, files, context);
      const build = toBuild(target, renderer.render(target, tree, context, buildOuter), tree);
      known = { build, context, names, inputs: inputsOf(build) };
    }
    this.#builds.set(target.id, [known, ...recent.filter((one) => one !== known).slice(0, 1)]);
    return known.build;
  }

  hasBuilt({ id }: Target): boolean {
    return this.#builds.has(id);
  }

  /** Lets go of what is no longer in the workspace. */
  keepOnly(files: readonly SourceFile[], targets: readonly Target[]): void {
    const tree = treeOf(files);
    this.documents.keepOnly((name) => tree.read(name));
    const ids = new Set(targets.map(({ id }) => id));
    for (const id of this.#builds.keys()) if (!ids.has(id)) this.#builds.delete(id);
  }
}
