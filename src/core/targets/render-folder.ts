import { CHART_NAME, KUSTOMIZATION_NAME } from '../files/classify.ts';
import { contextOf } from '../render/context.ts';
import { folderHas } from '../render/neighbours.ts';
import { joinPath } from '../render/paths.ts';
import type { RenderedObject, SourceFinding, Target } from '../render/renderer.ts';
import type { FileTree } from '../render/tree.ts';
import { stringify } from '../yaml/write.ts';
import { RENDERERS } from './renderers.ts';

export interface RenderOptions extends Pick<Target, 'values' | 'release' | 'namespace'> {
  /** The Kubernetes version that a chart sees. */
  version?: string;
  /** Served beside that version's own. */
  apiVersions?: readonly string[];
}

export interface RenderResult {
  /** In the real program's order. After a fault, those that could still be made. */
  objects: readonly Pick<RenderedObject, 'value' | 'locate'>[];
  /** Where the real program fails, and what cannot be had. */
  faults: readonly SourceFinding[];
  /** Absent after a fault, as part of a target must not reach `kubectl apply --prune`. */
  text: string | undefined;
}

/** A folder with both is a kustomization, unless an option speaks of a chart. */
function rendererFor(folder: string, tree: FileTree, options: RenderOptions) {
  const { values, release, namespace, apiVersions } = options;
  const has = (main: RegExp) => folderHas(tree, folder, main);
  const asksForChart =
    (values ?? release ?? namespace) !== undefined || (apiVersions && has(CHART_NAME));
  if (has(KUSTOMIZATION_NAME) && !asksForChart) return 'kustomize';
  if (has(CHART_NAME) || folder.endsWith('.tgz')) return 'helm';
  const wanted = asksForChart ? 'Chart.yaml' : 'kustomization.yaml or Chart.yaml';
  throw new Error(`There is no ${wanted} in ${folder || '.'}.`);
}

const STAND_IN_REASONS = new Set(['StandIn', 'ChangesOnUpgrade']);

/** A made-up password must never pass for a random one. */
function standInsOf(object: RenderedObject): SourceFinding[] {
  return object.findings
    .filter(({ reason }) => STAND_IN_REASONS.has(reason))
    .map((finding) => {
      const [{ file, range } = object.home] = object.locate(finding.path);
      return { ...finding, source: 'unchecked', hint: undefined, file, range };
    });
}

/** Renders the kustomization or chart in a folder. Throws if there is none. */
export async function renderFolder(
  tree: FileTree,
  given: string,
  options: RenderOptions = {},
  renderers = RENDERERS,
): Promise<RenderResult> {
  const folder = joinPath('', given);
  const { values, release, namespace } = options;
  const renderer = rendererFor(folder, tree, options);
  const target: Target = { id: folder || '.', renderer, folder, values, release, namespace };
  const context = contextOf(options);

  const rendering = (await renderers[renderer]()).render(target, tree, context);
  const { objects, findings } = rendering;
  const faults = [...findings, ...objects.flatMap(standInsOf)].filter(
    ({ source }) => source === 'error' || source === 'unchecked',
  );
  const print = () =>
    rendering.print?.() ?? objects.map(({ value }) => stringify(value)).join('---\n');
  return { objects, faults, text: faults.length > 0 ? undefined : print() };
}
