import { parseArgs } from 'node:util';
import { supportedVersion } from '../core/base/versions.ts';
import { CHART_NAME, KUSTOMIZATION_NAME } from '../core/files/classify.ts';
import type { Renderer, SourceFinding, Target } from '../core/render/renderer.ts';
import type { FileTree } from '../core/render/tree.ts';
import { RENDERERS } from '../core/targets/renderers.ts';
import { stringify } from '../core/yaml/write.ts';
import { diskTree } from './disk-tree.ts';
import { nameOf } from './inputs.ts';
import { print } from './output.ts';
import { printable } from './printable.ts';
import { positionFinder } from './report.ts';

const OPTIONS = {
  values: { type: 'string', multiple: true },
  release: { type: 'string' },
  namespace: { type: 'string' },
  'api-versions': { type: 'string', multiple: true },
  kubernetes: { type: 'string' },
} as const;

function rendererFor(folder: string, tree: FileTree, asksForChart: boolean) {
  const has = (main: RegExp) => tree.list(folder)?.some((name) => main.test(name));
  if (has(KUSTOMIZATION_NAME) && !asksForChart) return 'kustomize';
  if (has(CHART_NAME) || folder.endsWith('.tgz')) return 'helm';
  const wanted = asksForChart ? 'Chart.yaml' : 'kustomization.yaml or Chart.yaml';
  throw new Error(`There is no ${wanted} in ${folder || '.'}.`);
}

async function load(name: keyof typeof RENDERERS): Promise<Renderer> {
  if (name !== 'helm') return RENDERERS[name]();
  const { createHelmRenderer } = await import('../core/helm/renderer.ts');
  return createHelmRenderer({ chance: (await import('./chance.ts')).REAL_CHANCE });
}

function describe({ file, range, source, message }: SourceFinding, tree: FileTree): string {
  const { line, column } = positionFinder(tree.read(file)?.text ?? '')(range.start);
  return printable(`${file}:${line}:${column}: ${source}: ${message}`);
}

/** Prints a target. Returns the exit code. */
export async function render(args: string[]): Promise<number> {
  const { values: options, positionals } = parseArgs({
    args,
    options: OPTIONS,
    allowPositionals: true,
  });
  const [given, ...more] = positionals;
  if (given === undefined || more.length > 0) throw new Error('Name one folder to render.');
  const [tree, folder] = [diskTree(), nameOf(given)];
  const { release, namespace } = options;
  const values = options.values?.map(nameOf);
  const apiVersions = options['api-versions']?.flatMap((list) => list.split(','));
  const asksForChart = [values, release, namespace].some((one) => one !== undefined);
  const renderer = rendererFor(folder, tree, asksForChart);
  const target: Target = { id: folder || '.', renderer, folder, values, release, namespace };
  const context = { version: supportedVersion(options.kubernetes), apiVersions };

  const rendering = (await load(renderer)).render(target, tree, context);
  const { objects, findings } = rendering;
  const faults = findings.filter(({ source }) => source === 'error' || source === 'unchecked');
  for (const fault of faults) console.error(describe(fault, tree));
  // Part of a target must not reach `kubectl apply --prune` through a pipe.
  if (faults.length > 0) return 1;
  await print(rendering.print?.() ?? objects.map(({ value }) => stringify(value)).join('---\n'));
  return 0;
}
