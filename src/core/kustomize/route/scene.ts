import { deepEqual, type Json, type JsonObject, mapOf } from '../../base/json.ts';
import { applySplices } from '../../base/text.ts';
import { baseNameOf, folderOf, isWithin } from '../../render/paths.ts';
import type { RouteOptions } from '../../render/renderer.ts';
import { newError } from '../../render/routing.ts';
import type { FileEdit, FileTree, SourceFile } from '../../render/tree.ts';
import { spliceBetween } from '../../yaml/edit/tidy.ts';
import type { Build } from '../build/build.ts';
import type { Layer } from '../build/layer.ts';
import type { Resource } from '../build/resource.ts';
import { builtInRules, type ListRules, rulesFor } from '../patch/list-rules.ts';
import type { Spot } from '../trace/spot.ts';
import type { Traced } from '../trace/traced.ts';

/** The files that differ from a tree. One that was removed is undefined. */
export type Changes = ReadonlyMap<string, SourceFile | undefined>;

/** What stays the same while one edit is routed. */
export interface Routing {
  tree: FileTree;
  options: RouteOptions;
  build(tree: FileTree): Build;
  /** Why the last trial that broke the build did so. */
  fault?: string;
}

/** Where new patches and entries go: the kustomization, or the Flux or Argo CD object. */
export interface Overlay {
  settings: Traced;
  /** It is no kustomization, and so takes only inline patches. */
  isDefiner: boolean;
}

export function treeWith(tree: FileTree, changes: Changes): FileTree {
  return {
    read: (name) => (changes.has(name) ? changes.get(name) : tree.read(name)),
    list(folder) {
      const names = tree.list(folder);
      const moved = [...changes].filter(
        ([name, file]) => folderOf(name) === folder && !file !== !tree.read(name),
      );
      if (moved.length === 0) return names;
      const all = new Set(names);
      for (const [name, file] of moved) all[file ? 'add' : 'delete'](baseNameOf(name));
      return [...all].sort();
    },
  };
}

/** An object in its target, with the edits that have been decided on so far. */
export class Scene {
  readonly routing: Routing;
  readonly changes: Changes;
  readonly tree: FileTree;
  readonly top: Layer;
  readonly resource: Resource;
  readonly overlay: Overlay | undefined;
  private readonly build: Build;

  constructor(
    routing: Routing,
    build: Build,
    top: Layer,
    resource: Resource,
    changes: Changes = new Map(),
  ) {
    this.routing = routing;
    this.changes = changes;
    this.tree = treeWith(routing.tree, changes);
    this.build = build;
    this.top = top;
    this.resource = resource;
    const { written, definer } = build;
    const isOwn = written && !(definer && this.isShared(written.by.document.file));
    const settings = isOwn ? written : definer;
    this.overlay = settings && { settings, isDefiner: !isOwn };
  }

  get value(): JsonObject {
    return mapOf(this.resource.body.value);
  }

  get resources(): readonly Resource[] {
    return this.build.stock.resources;
  }

  /** How this target merges the lists of an object. */
  rulesFor(object: Json | undefined): ListRules | undefined {
    return rulesFor(this.top.session.schema?.rules ?? builtInRules, object);
  }

  isShared(file: string): boolean {
    return this.routing.options.isShared?.(file) ?? false;
  }

  /** Whether a place belongs to this target alone. */
  owns({ document, owner }: Spot): boolean {
    const { written, definer } = this.build;
    if (document.rendered) return false;
    if ((document.host?.document ?? document) === definer?.by.document) return true;
    if (owner !== this.top.folder || !isWithin(document.file, owner)) return false;
    // A base that is opened by itself is all shared, and there is nowhere else to write.
    return (
      !this.isShared(document.file) ||
      (!definer && !!written && this.isShared(written.by.document.file))
    );
  }

  mayEdit(spot: Spot): boolean {
    return this.routing.options.toBase ? !spot.document.rendered : this.owns(spot);
  }

  /** The scene after more edits, unless they break the build or lose the object. */
  after(edits: readonly FileEdit[]): Scene | undefined {
    const changes = new Map(this.changes);
    for (const edit of edits) {
      const name = edit.file;
      const text =
        'removed' in edit
          ? undefined
          : applySplices(this.tree.read(name)?.text ?? '', edit.splices);
      changes.set(name, text === undefined ? undefined : { name, text });
    }
    const build = this.routing.build(treeWith(this.routing.tree, changes));
    const error = newError(this.build.stock.findings, build.stock.findings);
    if (error) this.routing.fault = error.message;
    const twinsIn = ({ stock }: Build) =>
      stock.resources.filter(({ tag }) => tag === this.resource.tag);
    const resource = twinsIn(build)[twinsIn(this.build).indexOf(this.resource)];
    if (!build.top || !resource || error) return undefined;
    return new Scene(this.routing, build, build.top, resource, changes);
  }

  /** Whether any object but this one differs in a later scene. */
  changesOthers(later: Scene): boolean {
    const others = ({ resources, resource }: Scene) =>
      resources.filter((one) => one !== resource).map(({ body }) => body.value);
    return !deepEqual(others(this), others(later));
  }
}

/** The edits that give each file a text, or remove it. */
export function editsFor(tree: FileTree, changes: Changes): FileEdit[] {
  return [...changes].flatMap(([name, file]): FileEdit[] => {
    const old = tree.read(name)?.text;
    if (old === file?.text) return [];
    if (!file) return [{ file: name, removed: true }];
    return [{ file: name, splices: [spliceBetween(old ?? '', file.text)] }];
  });
}
