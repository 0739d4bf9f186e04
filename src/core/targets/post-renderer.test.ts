import { expect, test } from 'vitest';
import { createAnalyzer } from '../index.ts';

const kustomization = { name: 'a/kustomization.yaml', text: 'resources: [./all.yaml]\n' };
const chart = { name: 'a/Chart.yaml', text: 'apiVersion: v2\nname: a\nversion: 1.0.0\n' };

test.each([
  { files: [kustomization, chart], source: 'unchecked' },
  { files: [kustomization], source: 'error' },
])(
  'a missing resource is Helm’s output only beside a chart: $source',
  async ({ files, source }) => {
    const { diagnostics } = await createAnalyzer().analyze(files);
    expect(diagnostics.filter(({ file }) => file === kustomization.name)).toMatchObject([
      { source, message: expect.stringContaining('all.yaml') },
    ]);
  },
);
