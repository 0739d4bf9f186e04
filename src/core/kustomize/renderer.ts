import { deepEqual, type JsonObject, mapOf } from '../base/json.ts';
import type { RenderedObject, Renderer, Rendering, SourceFinding } from '../render/renderer.ts';
import type { FileTree } from '../render/tree.ts';
import { adviseOnUnlisted } from './advice/unlisted.ts';
import type { Build } from './build/build.ts';
import { Builder } from './build/builder.ts';
import { keyOf } from './build/identity.ts';
import type { ChartRenderer } from './generate/charts.ts';
import { route } from './route/route.ts';
import { Scene } from './route/scene.ts';
import { Trail } from './route/trail.ts';
import { writersOf } from './trace/writers.ts';

interface Rendered {
  built: Build;
  rendering: Rendering;
  values: ReadonlyMap<string, JsonObject>;
}

/** A base that is included twice says everything twice. */
const distinct = (findings: readonly SourceFinding[]) => [
  ...new Map(
    findings.map((one) => [`${one.file} ${one.range.start} ${one.message}`, one]),
  ).values(),
];

/** Renders as `kustomize build` does. With `renderChart` it renders `helmCharts`, as `--enable-helm` does. */
export function createKustomizeRenderer(renderChart?: ChartRenderer): Renderer {
  const builder = new Builder(renderChart);
  const trail = new Trail();
  const byTarget = new Map<string, Rendered>();
  /** An edit may need a file that no build has read. */
  let latest: FileTree | undefined;

  return {
    render(target, tree, context) {
      if (tree !== latest && builder.keepOnly(tree)) {
        for (const [id, { built }] of byTarget) if (!built.stock.holdsIn(tree)) byTarget.delete(id);
      }
      latest = tree;
      const built = builder.build(target, tree, context);
      const earlier = byTarget.get(target.id);
      if (earlier?.built === built) return earlier.rendering;

      const { stock, top } = built;
      const values = new Map<string, JsonObject>();
      const objects = stock.resources.flatMap((resource): RenderedObject[] => {
        const { body, id, home, doubts } = resource;
        const known = earlier?.values.get(keyOf(id));
        const value = known && deepEqual(known, body.value) ? known : mapOf(body.value);
        values.set(keyOf(id), value);
        if (!top) return [];
        return [
          {
            value,
            home: home.whole,
            findings: doubts,
            locate: (path, onKey) => writersOf(body, path, onKey),
            route(intents, options = {}) {
              const trial = builder.fork();
              const build = (edited: FileTree) => trial.build(target, edited, context);
              const now = latest && stock.holdsIn(latest) ? latest : tree;
              return route(
                new Scene({ tree: now, options, build }, built, top, resource),
                intents,
                trail,
              );
            },
          },
        ];
      });
      const reads = new Set(stock.inputs.files.keys());
      const watches = [...stock.outerInputs.files.keys()];
      const findings = distinct([...stock.findings, ...adviseOnUnlisted(stock, tree)]);
      const rendering = { objects, findings, reads, watches };
      byTarget.set(target.id, { built, rendering, values });
      return rendering;
    },
  };
}
