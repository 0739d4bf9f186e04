import type { Finding } from '../base/finding.ts';
import type { Intent } from '../base/intent.ts';
import type { JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import type { EditOptions, Refusal } from '../yaml/edit.ts';
import type { Build } from './object.ts';
import type { FileEdit, FileRange, FileTree } from './tree.ts';

/** An object that a target is defined by, or takes values from. */
export interface ObjectAddress {
  /** The file that declares it. */
  file: string;
  kind: string;
  name: string;
  namespace: string;
  /** The target that renders it, unless the file is plain. */
  within?: Target;
}

/** What is applied together. Plain data, so that it can be saved and sent to a worker. */
export interface Target {
  /** Unique among a workspace's targets, and fit to show: `overlays/prod`. */
  id: string;
  renderer: 'plain' | 'kustomize' | 'helm';
  /** Of the kustomization or chart. */
  folder: string;
  /** The Flux or Argo CD object that defines it. */
  definedBy?: ObjectAddress & {
    /** Which of an Application's `sources`. */
    source?: number;
    /** An Application has the sync option `ServerSideApply=true`. */
    serverSide?: boolean;
    /** The ConfigMaps and Secrets under Flux's `substituteFrom` or `valuesFrom` that were found, weakest first. */
    variables?: readonly ObjectAddress[];
  };
  /** The settings file that lists it. A listed chart is not checked with its defaults as well. */
  listedIn?: string;
  /** A chart's values files, weakest first. */
  values?: readonly string[];
  release?: string;
  namespace?: string;
}

/** A place that wrote a value. */
export interface Writer extends FileRange {
  /** What that place is, in a word or two: `base`, `patch`, `images`, `template`, `values`. */
  role: string;
}

export interface RouteOptions extends Pick<EditOptions, 'shared' | 'order'> {
  /** Writes where the value is declared, even though other targets share that place. */
  toBase?: boolean;
  /** Whether another target is made from a file too. */
  isShared?: (file: string) => boolean;
}

export interface Refusing {
  edits?: undefined;
  refused: Refusal;
  /** What fixes the value. */
  at?: FileRange;
}

export type Routed = { edits: FileEdit[]; refused?: undefined } | Refusing;

/** Something that a cluster receives. */
export interface RenderedObject {
  /** Never changed in place. It is the same object from one render to the next while it is equal. */
  value: JsonObject;
  /** The document, generator entry or template that declares it. An edit of a value leaves it so. */
  home: FileRange;
  /** Said of this object by the renderer, such as that a value is a stand-in and so unchecked. */
  findings: readonly Finding[];
  /** Who wrote a path, or its nearest written parent: the last writer first. Never empty. */
  locate(path: Path, onKey?: boolean): Writer[];
  /** The edits to sources that carry out intents on `value`, or why there are none. */
  route(intents: readonly Intent[], options?: RouteOptions): Routed;
  /** The edits after which its target lacks it. */
  remove?(options: RouteOptions): Routed;
  /** Why no edit of a path could be routed, if that is known without trying one. Cheap to ask. */
  fixedAt?(path: Path): Refusing | undefined;
}

/** A finding about a source, not an object: a build that fails, or a patch that matches nothing. */
export interface SourceFinding extends Omit<Finding, 'range'>, FileRange {}

/** What a key of a chart's values does. */
export interface KeyReach {
  objects: readonly JsonObject[];
  /** The templates that read it, and make nothing. */
  idle: readonly string[];
}

export interface Rendering {
  /** In the real program's order. After an error, those that could still be made. */
  objects: readonly RenderedObject[];
  /** An `error` where the real program fails, and `unchecked` for what cannot be had. */
  findings: readonly SourceFinding[];
  /** The files that it was made from, and those that were looked for in vain. */
  reads: ReadonlySet<string>;
  /** Other files that it depends on: those of the object that defines the target. */
  watches?: readonly string[];
  /** The edits after which it has one more object: in its own sources, or beside the `home` of another. */
  add?(value: JsonObject, options: RouteOptions, beside?: FileRange): Routed;
  /** The real program's own text, where that is more than its objects: Helm keeps comments and Lists. */
  print?(): string;
  /** For a chart: what a key in one of its values files does. */
  reachOf?(file: string, key: Path): KeyReach;
}

/** What a template may ask about the cluster. */
export interface RenderContext {
  /** A Kubernetes minor version, such as `1.34`. */
  version: string;
  /** Served beside that version's own. */
  apiVersions?: readonly string[];
  /** What a chart is told in place of that version, as by Helm's `--kube-version`. */
  kubeVersion?: string;
}

/** Keeps what it has worked out, so that rendering again after a small edit costs little. */
export interface Renderer {
  /** `buildOuter` renders a target that this one's `definedBy` is `within`. */
  render(
    target: Target,
    tree: FileTree,
    context: RenderContext,
    buildOuter?: (target: Target) => Build | undefined,
  ): Rendering;
}
