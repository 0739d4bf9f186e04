import type { Page } from '@playwright/test';
import { appName, deployments, joined, times } from '../inputs.ts';
import { median, percentile, type Row } from '../measure.ts';
import { type Files, type Lab, longestTask, open, openLab, select } from './browser.ts';
import { formTimes, markerTimes, putCursorAfter } from './keys.ts';

declare global {
  interface Window {
    /** The peer page's. */
    openFiles(files: Files, sought: string): void;
  }
}

const TWO_FRAMES_MS = 33.3;
const KEYS = 60;

export interface Size {
  name: string;
  files: Files;
  objects: number;
  /** The name of the object that is edited. */
  edited: string;
  /** The peer takes up to many seconds for each. */
  peerKeys: number;
  target: Row['target'];
}

export const SIZES: Size[] = [
  {
    name: '3 Deployments',
    files: { 'shop.yaml': joined(deployments(3)) },
    objects: 3,
    edited: appName(1),
    peerKeys: 7,
    target: { atMost: TWO_FRAMES_MS, ahead: 10 },
  },
  {
    name: '1,000 Deployments in one file',
    files: { 'shop.yaml': joined(deployments(1000)) },
    objects: 1000,
    edited: appName(502),
    peerKeys: 3,
    target: { atMost: 50, ahead: 30 },
  },
  {
    name: '1,000 Deployments in 200 files',
    files: Object.fromEntries(times(200, (i) => [`${i}.yaml`, joined(deployments(5, i * 5))])),
    objects: 1000,
    edited: appName(502),
    peerKeys: 7,
    target: { atMost: 50, ahead: 30 },
  },
];

/** Our page, with the cursor behind the edited object's replicas. */
export async function readyToType(lab: Lab, { files, objects, edited }: Size): Promise<Page> {
  const page = await lab.visit('ours');
  await open(page, files, objects);
  await select(page, `Deployment ${edited}`);
  await putCursorAfter(page, 'replicas:');
  return page;
}

async function peerTimes(lab: Lab, { files, edited, peerKeys }: Size): Promise<number[]> {
  const page = await lab.visit('peer');
  const faulty = Object.values(files).filter((text) => text.includes('replicas: three')).length;
  await page.evaluate(([all, name]) => window.openFiles(all, name), [files, edited] as const);
  await page.getByText(`Files with faults: ${faulty}.`).waitFor();
  await putCursorAfter(page, 'replicas:');
  const samples = await markerTimes(page, peerKeys);
  await page.close();
  return samples;
}

export async function* typingRows(): AsyncIterable<Row> {
  const lab = await openLab();
  for (const size of SIZES) {
    const peer = median(await peerTimes(lab, size));
    const page = await readyToType(lab, size);
    const marker = await markerTimes(page, KEYS);
    const other = { name: 'monaco-yaml, median', value: peer };
    const measure = `Key to painted marker, ${size.name}`;
    yield { measure: `${measure}, median`, ours: median(marker), other };
    yield { measure: `${measure}, p95`, ours: percentile(marker, 95), other, target: size.target };
    yield {
      measure: `Longest main-thread task while typing, ${size.name}`,
      ours: await longestTask(page, () => markerTimes(page, KEYS / 4)),
      target: { atMost: 50 },
    };
    yield {
      measure: `Form input to painted YAML, ${size.name}, p95`,
      ours: percentile(await formTimes(page, KEYS), 95),
      target: { atMost: TWO_FRAMES_MS },
    };
    await page.close();
  }
  await lab.close();
}
