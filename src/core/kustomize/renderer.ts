import { lastOfEach } from '../base/collections.ts';
import { deepEqual, type JsonObject, mapOf } from '../base/json.ts';
import type {
  RenderedObject,
  Renderer,
  Rendering,
  RouteOptions,
  SourceFinding,
} from '../render/renderer.ts';
import { orRefusal } from '../render/routing.ts';
import type { FileTree } from '../render/tree.ts';
import { adviseOnUnlisted } from './advice/unlisted.ts';
import type { Build } from './build/build.ts';
import { Builder } from './build/builder.ts';
import { keyOf } from './build/identity.ts';
import { addObject } from './compose/add-object.ts';
import { removeObject } from './compose/remove-object.ts';
import type { ChartRenderer } from './generate/charts.ts';
import { route } from './route/route.ts';
import { type Routing, Scene } from './route/scene.ts';
import { Trail } from './route/trail.ts';
import { writersOf } from './trace/writers.ts';

interface Rendered {
  built: Build;
  rendering: Rendering;
  values: ReadonlyMap<string, JsonObject>;
}

/** A base that is included twice says everything twice. */
const distinct = (findings: readonly SourceFinding[]) =>
  lastOfEach(findings, ({ file, range, message }) => `${file} ${range.start} ${message}`);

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
      const routingOf = (options: RouteOptions): Routing => {
        const trial = builder.fork();
        const build = (edited: FileTree) => trial.build(target, edited, context);
        return { tree: latest && stock.holdsIn(latest) ? latest : tree, options, build };
      };
      const values = new Map<string, JsonObject>();
      const objects = stock.resources.flatMap((resource): RenderedObject[] => {
        const { body, id, home, doubts } = resource;
        const known = earlier?.values.get(keyOf(id));
        const value = known && deepEqual(known, body.value) ? known : mapOf(body.value);
        values.set(keyOf(id), value);
        if (!top) return [];
        const sceneOf = (options: RouteOptions) =>
          new Scene(routingOf(options), built, top, resource);
        return [
          {
            value,
            home: home.whole,
            findings: doubts,
            locate: (path, onKey) => writersOf(body, path, onKey),
            route: (intents, options = {}) =>
              orRefusal(() => route(sceneOf(options), intents, trail)),
            remove: (options) => orRefusal(() => ({ edits: removeObject(sceneOf(options)) })),
          },
        ];
      });
      const reads = new Set(stock.inputs.files.keys());
      const watches = [...stock.outerInputs.files.keys()];
      const findings = distinct([...stock.findings, ...adviseOnUnlisted(stock, tree)]);
      const add: Rendering['add'] = (value, options, beside) => {
        const home = stock.resources.find((one) => one.home.document.file === beside?.file)?.home;
        return orRefusal(() => ({
          edits: addObject(routingOf(options), built, home?.owner ?? target.folder, value),
        }));
      };
      const rendering = { objects, findings, reads, watches, add };
      byTarget.set(target.id, { built, rendering, values });
      return rendering;
    },
  };
}
