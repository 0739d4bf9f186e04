import { parseArgs } from 'node:util';
import type { SourceFinding } from '../core/render/renderer.ts';
import type { FileTree } from '../core/render/tree.ts';
import { renderFolder } from '../core/targets/render-folder.ts';
import { RENDERERS } from '../core/targets/renderers.ts';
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
  'enable-helm': { type: 'boolean' },
  kubernetes: { type: 'string' },
} as const;

async function helmWithRealChance() {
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
  const tree = diskTree();
  const request = {
    ...options,
    values: options.values?.map(nameOf),
    version: options.kubernetes,
    apiVersions: options['api-versions']?.flatMap((list) => list.split(',')),
  };
  const renderers = {
    kustomize: () => RENDERERS.kustomize(options['enable-helm']),
    helm: helmWithRealChance,
  };
  const { faults, text } = await renderFolder(tree, nameOf(given), request, renderers);
  for (const fault of faults) console.error(describe(fault, tree));
  if (text === undefined) return 1;
  await print(text);
  return 0;
}
