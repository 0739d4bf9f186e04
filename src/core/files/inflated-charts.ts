import { itemsAt, stringAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { folderOf, joinPath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import { KUSTOMIZATION_NAME } from './classify.ts';
import { documentsIn } from './recognise.ts';

/** The folders where a kustomization's `helmCharts` may be: put there by hand, or pulled. */
export const inflatedChartsOf = memoByObject(({ name, text }: SourceFile): string[] => {
  if (!KUSTOMIZATION_NAME.test(name) || !text.includes('helmCharts')) return [];
  return [...documentsIn(text)].flatMap((fields) => {
    const home = stringAt(fields, ['helmGlobals', 'chartHome']) || 'charts';
    return itemsAt(fields, ['helmCharts']).flatMap((item) => {
      const [chart, version] = [stringAt(item, ['name']), stringAt(item, ['version'])];
      if (!chart) return [];
      const isPulled = version && stringAt(item, ['repo']);
      return joinPath(folderOf(name), `${home}/${isPulled ? `${chart}-${version}/` : ''}${chart}`);
    });
  });
});
