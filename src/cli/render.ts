import { parseArgs } from 'node:util';
import { renderFolder } from '../core/targets/render-folder.ts';
import { RENDERERS } from '../core/targets/renderers.ts';
import { diskTree } from './disk-tree.ts';
import { RENDER_FLAGS } from './flags.ts';
import { nameOf } from './inputs.ts';
import { print } from './output.ts';

async function helmWithRealChance() {
  const { createHelmRenderer } = await import('../core/helm/renderer.ts');
  return createHelmRenderer({ chance: (await import('./chance.ts')).REAL_CHANCE });
}

/** Prints a target. Returns the exit code. */
export async function render(args: string[]): Promise<number> {
  const { values: options, positionals } = parseArgs({
    args,
    options: RENDER_FLAGS,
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
  const result = await renderFolder(tree, nameOf(given), request, renderers);
  if (result.text === undefined) {
    const { describeFaults } = await import('./render-faults.ts');
    for (const line of await describeFaults(result, tree.filesRead(), request.values))
      console.error(line);
    return 1;
  }
  await print(result.text);
  return 0;
}
