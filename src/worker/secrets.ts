import { classify } from '../core/files/classify.ts';
import { isForTests, pairingsOf } from '../core/targets/pairings.ts';
import { secretContextOf } from '../core/targets/secret-context.ts';
import type { QueryContext } from './queries.ts';
import { contextOf } from '../core/render/context.ts';

/** Values that lie beside a chart are in a link too, so they are rendered though no target has them. */
export async function secretsIn({
  workspace: { files, settings },
  project,
  analyzed,
}: QueryContext) {
  const inspection = await analyzed();
  const targets = inspection.targets.map(({ target }) => target);
  const used = new Set(targets.flatMap(({ values = [] }) => values));
  const context = contextOf(settings);
  const charts = targets.filter(({ renderer }) => renderer === 'helm');
  const more = [...new Set(charts.map(({ folder }) => folder))].flatMap((folder) =>
    pairingsOf(folder, classify(files))
      .filter((name) => !used.has(name) && !isForTests(name))
      .flatMap((name) => {
        const trial = { id: `${folder}\n`, renderer: 'helm' as const, folder, values: [name] };
        return project.build(trial, files, context)?.objects ?? [];
      }),
  );
  return secretContextOf(files, targets, [...inspection.objects, ...more]);
}
