import { deepEqual } from '../../base/json.ts';
import type { RenderContext, Target } from '../../render/renderer.ts';
import type { FileTree } from '../../render/tree.ts';
import type { ChartRenderer } from '../generate/charts.ts';
import { DocumentReader } from '../read/documents.ts';
import { type Build, build } from './build.ts';
import { type Memory, Session } from './session.ts';

interface KnownBuild {
  target: Target;
  context: RenderContext;
  built: Build;
}

/** Builds targets, each again only when something that it read has changed. */
export class Builder {
  private readonly memory: Memory;
  private readonly known: Map<string, KnownBuild>;

  constructor(renderChart?: ChartRenderer, from?: Builder) {
    const { reader = new DocumentReader(), bases } = from?.memory ?? {};
    this.memory = { reader, bases: new Map(bases), renderChart };
    this.known = new Map(from?.known);
  }

  /** One that knows as much, for trying out edits that may not be made. */
  fork(): Builder {
    return new Builder(this.memory.renderChart, this);
  }

  build(target: Target, tree: FileTree, context: RenderContext): Build {
    const known = this.known.get(target.id);
    if (
      known &&
      deepEqual([known.target, known.context], [target, context]) &&
      known.built.stock.holdsIn(tree)
    )
      return known.built;
    const built = build(new Session(this.memory, tree, context), target, (outer) =>
      this.build(outer, tree, context),
    );
    this.known.set(target.id, { target, context, built });
    return built;
  }

  /** Lets go of what was built from files that are gone, and says whether there were any. */
  keepOnly(tree: FileTree): boolean {
    const { reader, bases } = this.memory;
    if (!reader.keepOnly(tree)) return false;
    for (const [key, { stock }] of bases) if (!stock.holdsIn(tree)) bases.delete(key);
    for (const [id, { built }] of this.known) if (!built.stock.holdsIn(tree)) this.known.delete(id);
    return true;
  }
}
