import { LimitError } from '../../base/limits.ts';
import { grouped } from '../../base/wording.ts';
import type { RenderContext } from '../../render/renderer.ts';
import type { FileTree } from '../../render/tree.ts';
import type { ChartRenderer } from '../generate/charts.ts';
import type { CustomSchema } from '../patch/openapi.ts';
import type { DocumentReader } from '../read/documents.ts';
import type { Stock } from './stock.ts';

/** A step is about one field looked at. All of kubeflow/manifests in one target takes 1 in 20. */
const MOST_STEPS = 4_000_000;

export interface BuiltBase {
  stock: Stock;
  schema: CustomSchema | undefined;
}

/** What a renderer keeps from one render to the next. */
export interface Memory {
  reader: DocumentReader;
  /** By folder, and the options that it was built with. */
  bases: Map<string, BuiltBase>;
  renderChart: ChartRenderer | undefined;
}

/** What all the kustomizations of one render share. */
export class Session {
  readonly memory: Memory;
  readonly tree: FileTree;
  readonly context: RenderContext;
  /** Files outside a kustomization's folder are refused. Flux lifts this. */
  isRestricted = true;
  /** With any `buildMetadata`, kustomize rewrites each object's annotations after each transformer. */
  tracksTransformers = false;
  /** As in kustomize, the first `openapi` that is met holds from there on. */
  schema: CustomSchema | undefined;
  hasObjects = false;
  private steps = 0;

  constructor(memory: Memory, tree: FileTree, context: RenderContext) {
    this.memory = memory;
    this.tree = tree;
    this.context = context;
  }

  spend(steps: number): void {
    if ((this.steps += steps) > MOST_STEPS)
      throw new LimitError(`This build takes more steps than the limit of ${grouped(MOST_STEPS)}.`);
  }
}
