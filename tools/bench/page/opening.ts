import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { applications, appName, times } from '../inputs.ts';
import { median, type Row } from '../measure.ts';
import { repositories } from '../repositories.ts';
import { type Lab, openLab, startTimer, timeUntil, verdict, WHOLE_VERDICT } from './browser.ts';

const FILES = 1000;
const VISITS = 3;

/** Ten files: a base of five objects, and two overlays with a patch each. */
function application(index: number): [string, string][] {
  const name = appName(index);
  const parts = applications(5, index).map((text, at): [string, string] => [`${at}.yaml`, text]);
  const patch = `apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: ${name}\n  namespace: team-${index % 7}\nspec:\n  replicas: 2\n`;
  const overlay = (stage: string): [string, string][] => [
    [`${name}/${stage}/size.yaml`, patch],
    [
      `${name}/${stage}/kustomization.yaml`,
      `resources: [../base]\nnamespace: ${stage}\npatches:\n  - path: size.yaml\n`,
    ],
  ];
  return [
    [`${name}/base/kustomization.yaml`, `resources: [${parts.map(([file]) => file).join(', ')}]\n`],
    ...parts.map(([file, text]): [string, string] => [`${name}/base/${file}`, text]),
    ...['staging', 'production'].flatMap(overlay),
  ];
}

export function writeOverlays(): string {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'overlays-'));
  for (const [name, text] of times(FILES / 10, application).flat()) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  return folder;
}

const filesIn = (folder: string) =>
  fs.readdirSync(folder, { recursive: true, withFileTypes: true }).filter((one) => one.isFile())
    .length;

async function timeOpening(lab: Lab, folder: string) {
  const page = await lab.visit('ours');
  const untilWhole = await startTimer(page, WHOLE_VERDICT);
  const first = await timeUntil(page, verdict('So far|\\d\\d objects'), () =>
    page.locator('input[webkitdirectory]').first().setInputFiles(folder),
  );
  const whole = await untilWhole();
  await page.close();
  return { first, whole };
}

export async function* openingRows(): AsyncIterable<Row> {
  const generated = writeOverlays();
  const real = repositories().filter((folder) => filesIn(folder) >= FILES);
  const lab = await openLab();
  for (const folder of [generated, ...real]) {
    const visits = [];
    const rounds = folder === generated ? VISITS : 1;
    for (let visit = 0; visit < rounds; visit++) visits.push(await timeOpening(lab, folder));
    const files = filesIn(folder);
    const title = folder === generated ? '200 overlays' : path.basename(folder);
    const name = `${title}, ${files.toLocaleString('en')} files`;
    yield {
      measure: `Opening to the first verdict, ${name}`,
      ours: median(visits.map(({ first }) => first)),
      target: { atMost: 1000 },
    };
    yield {
      measure: `Opening to the verdict on all targets, ${name}`,
      ours: median(visits.map(({ whole }) => whole)),
    };
  }
  await lab.close();
  fs.rmSync(generated, { recursive: true });
}
