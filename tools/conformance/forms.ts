// Opens every manifest of a suite in the built page, with every panel unfolded. Looking must change
// no byte and throw nothing, and changing fields and changing them back must restore the text.
//
//   npm run build && npm run check:forms -- CASES.jsonl.gz [--fields 2] [--seed 1] [--only PATTERN]
import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { findChromium } from '../../e2e/support/chromium.ts';
import { exerciseFile } from './forms-in-page.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    fields: { type: 'string', default: '2' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string', default: '' },
  },
});
const [suite] = positionals;
if (!suite) throw new Error('Name a gzipped suite, such as real.jsonl.gz.');

const cases = gunzipSync(readFileSync(suite))
  .toString()
  .trim()
  .split('\n')
  .map((line): { id: string; yaml: string } => JSON.parse(line))
  .filter(({ id }) => new RegExp(values.only).test(id));
const files = cases.map(({ id, yaml }) => ({
  name: `${id}.yaml`,
  mimeType: 'text/yaml',
  buffer: Buffer.from(yaml),
}));

const server = await preview({
  preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4174) },
});
const browser = await chromium.launch({ executablePath: findChromium() });
let [failed, objects, changes] = [0, 0, 0];
try {
  const page = await browser.newPage({
    viewport: { width: 1440, height: 400 },
    serviceWorkers: 'block',
  });
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  // tsx wraps named functions in a call to this, which `evaluate` then carries into the page.
  await page.addInitScript('globalThis.__name = (f) => f');
  await page.goto(server.resolvedUrls?.local[0] ?? '');
  await page.getByRole('button', { name: 'Expand all' }).click();
  await page.getByLabel('Open files', { exact: true }).setInputFiles(files);

  for (const [index, { name, buffer }] of files.entries()) {
    const options = {
      name,
      text: buffer.toString(),
      fields: Number(values.fields),
      seed: Number(values.seed) + index,
    };
    const result = await page.evaluate(exerciseFile, options);
    objects += result.objects;
    changes += result.changes;
    const found = [...faults.splice(0), ...result.faults];
    if (found.length > 0) failed++;
    for (const fault of found) console.log(`${name}: ${fault}`);
  }
} finally {
  await browser.close();
  await server.close();
}
console.log(
  `${cases.length - failed} of ${cases.length} manifests unharmed: ${objects} objects, ${changes} fields changed and changed back.`,
);
process.exitCode = failed > 0 || changes === 0 ? 1 : 0;
