import { deepEqual, type JsonObject, mapOf } from '../base/json.ts';
import type {
  RenderContext,
  RenderedObject,
  Renderer,
  Rendering,
  Target,
} from '../render/renderer.ts';
import type { FileTree } from '../render/tree.ts';
import { build } from './build/build.ts';
import { keyOf } from './build/identity.ts';
import { type Memory, Session } from './build/session.ts';
import { DocumentReader } from './read/documents.ts';
import type { Inputs } from './read/inputs.ts';
import { writersOf } from './trace/writers.ts';

interface Rendered {
  request: unknown;
  inputs: Inputs;
  rendering: Rendering;
  values: ReadonlyMap<string, JsonObject>;
}

function renderAnew(
  memory: Memory,
  target: Target,
  tree: FileTree,
  context: RenderContext,
  earlier?: Rendered,
): Rendered {
  const { stock } = build(new Session(memory, tree, context), target);
  const values = new Map<string, JsonObject>();
  const objects = stock.resources.map((resource): RenderedObject => {
    const { body, id, home, doubts } = resource;
    const known = earlier?.values.get(keyOf(id));
    const value = known && deepEqual(known, body.value) ? known : mapOf(body.value);
    values.set(keyOf(id), value);
    return {
      value,
      home: home.whole,
      findings: doubts,
      locate: (path, onKey) => writersOf(body, path, onKey),
      route: () => ({
        refused: { reason: 'unsafe', message: 'Make this change in the YAML.', path: [] },
      }),
    };
  });
  const findings = [
    ...new Map(
      stock.findings.map((finding) => [
        `${finding.file} ${finding.range.start} ${finding.message}`,
        finding,
      ]),
    ).values(),
  ];
  const rendering = { objects, findings, reads: new Set(stock.inputs.files.keys()) };
  return { request: { target, context }, inputs: stock.inputs, rendering, values };
}

/** Renders as `kustomize build` does. With `helm` it renders `helmCharts`, as `--enable-helm` does. */
export function createKustomizeRenderer(helm?: Renderer): Renderer {
  const memory: Memory = { reader: new DocumentReader(), bases: new Map(), helm };
  const byTarget = new Map<string, Rendered>();
  return {
    render(target, tree, context) {
      let rendered = byTarget.get(target.id);
      if (
        !rendered ||
        !deepEqual(rendered.request, { target, context }) ||
        !rendered.inputs.holdIn(tree)
      )
        byTarget.set(target.id, (rendered = renderAnew(memory, target, tree, context, rendered)));
      return rendered.rendering;
    },
  };
}
