import fs from 'node:fs';
import path from 'node:path';
import { fileOf } from '../../../src/core/render/file-bytes.ts';
import { objectId } from '../../../src/core/render/object.ts';
import type { Target } from '../../../src/core/render/renderer.ts';
import type { SourceFile } from '../../../src/core/render/tree.ts';
import { serialize } from '../../../src/persist/format.ts';
import { appName, deployment, times } from '../inputs.ts';
import { median, percentile, type Row } from '../measure.ts';
import { repositories } from '../repositories.ts';
import { openLab, pick, timeUntil, verdict } from './browser.ts';
import { markerTimes, putCursorAfter } from './keys.ts';

/** Any letter spoils the `replicas` in the last file. */
interface Rendered {
  name: string;
  files: SourceFile[];
  target: Target;
  atMost: number;
}

function overlays(): Rendered {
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
    atMost: 50,
  };
}

const CHARTS = [
  { chart: 'argo-workflows', parent: 'controller', atMost: 50 },
  { chart: 'kube-prometheus-stack', parent: 'kube-state-metrics', atMost: 150 },
];

function charts(): Rendered[] {
  return CHARTS.flatMap(({ chart, parent, atMost }) => {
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
    return [{ name: `a values file, ${chart}`, files: [...files, values], target, atMost }];
  });
}

export async function* targetRows(): AsyncIterable<Row> {
  const lab = await openLab();
  for (const { name, files, target, atMost } of [overlays(), ...charts()]) {
    const file = files.at(-1)?.name ?? '';
    const selection = { file, object: objectId(target.id, { file, document: 0, item: 0 }) };
    const saved = serialize({
      name,
      workspace: { files, settings: { targets: [target] } },
      selection,
    });
    const page = await lab.visit('ours');
    const opening = await timeUntil(page, verdict('\\d\\d objects'), () =>
      pick(page, { 'saved.json': saved }),
    );
    yield { measure: `Opening to the verdict, ${name.replace(/.*?, /, '')}`, ours: opening };
    await putCursorAfter(page, 'replicas:');
    const samples = await markerTimes(page, 60);
    const measure = `Key to painted marker, ${name}`;
    yield { measure: `${measure}, median`, ours: median(samples) };
    yield { measure: `${measure}, p95`, ours: percentile(samples, 95), target: { atMost } };
    await page.close();
  }
  await lab.close();
}
