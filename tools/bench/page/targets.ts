import fs from 'node:fs';
import path from 'node:path';
import { fileOf } from '../../../src/core/render/file-bytes.ts';
import { objectId } from '../../../src/core/render/object.ts';
import type { Target } from '../../../src/core/render/renderer.ts';
import type { SourceFile } from '../../../src/core/render/tree.ts';
import { serialize } from '../../../src/persist/format.ts';
import { appName, deployment, times } from '../inputs.ts';
import type { Row } from '../measure.ts';
import { repositories } from '../repositories.ts';
import { openLab, pick, timeUntil, WHOLE_VERDICT } from './browser.ts';
import { editingRows, INSTANT, putCursorAfter } from './keys.ts';

/** Any letter spoils the `replicas` in the last file. */
interface Rendered {
  name: string;
  files: SourceFile[];
  target: Target;
  limits?: typeof INSTANT;
  /** The first workload's image may be one that no value gives whole. */
  inForm?: string;
}

export function overlays(): Rendered {
  const bases = times(50, (i) => ({ name: `base/${i}.yaml`, text: deployment(i * 10 + 1) }));
  const listed = bases.map(({ name }) => path.basename(name)).join(', ');
  const patch = `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: ${appName(1)}\nspec:\n  replicas: 2\n`;
  const overlay = (i: number) => [
    {
      name: `env-${i}/kustomization.yaml`,
      text: `resources: [../base]\nnamePrefix: env-${i}-\npatches:\n  - path: size.yaml\n    target: {name: ${appName(1)}}\n`,
    },
    { name: `env-${i}/size.yaml`, text: patch },
  ];
  const base = { name: 'base/kustomization.yaml', text: `resources: [${listed}]\n` };
  return {
    name: 'a patch, 20 overlays of 50 Deployments',
    files: [base, ...bases, ...times(20, overlay).flat()],
    target: { id: 'env-19', renderer: 'kustomize', folder: 'env-19' },
  };
}

const CHARTS = [
  { chart: 'argo-workflows', parent: 'controller', limits: INSTANT },
  {
    chart: 'kube-prometheus-stack',
    parent: 'kube-state-metrics',
    limits: { median: 150, p95: 150 },
    inForm: 'Deployment release-name-kube-state-metrics',
  },
];

export function charts(): Rendered[] {
  return CHARTS.flatMap(({ chart, parent, ...rest }) => {
    const folder = repositories()
      .map((repository) => path.join(repository, 'charts', chart))
      .find((one) => fs.existsSync(one));
    if (!folder) return [];
    const files = fs
      .readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .map((name) => fileOf(`${chart}/${name}`, fs.readFileSync(path.join(folder, name))));
    const values = { name: 'values.yaml', text: `${parent}:\n  replicas: 2\n` };
    const target: Target = { id: chart, renderer: 'helm', folder: chart, values: [values.name] };
    return [{ name: `a values file, ${chart}`, files: [...files, values], target, ...rest }];
  });
}

export async function* targetRows(): AsyncIterable<Row> {
  const lab = await openLab();
  for (const { name, files, target, limits, inForm } of [overlays(), ...charts()]) {
    const file = files.at(-1)?.name ?? '';
    const selection = { file, object: objectId(target.id, { file, document: 0, item: 0 }) };
    const saved = serialize({
      name,
      workspace: { files, settings: { targets: [target] } },
      selection,
    });
    const page = await lab.visit('ours');
    const opening = await timeUntil(page, WHOLE_VERDICT, () => pick(page, { 'saved.json': saved }));
    yield { measure: `Opening to the verdict, ${name.replace(/.*?, /, '')}`, ours: opening };
    await putCursorAfter(page, 'replicas:');
    yield* editingRows(page, name, limits, inForm);
    await page.close();
  }
  await lab.close();
}
