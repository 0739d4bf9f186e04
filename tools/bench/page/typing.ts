import { median, percentile, type Row } from '../measure.ts';
import { type Files, type Lab, longestTask, open, openLab } from './browser.ts';
import { formTimes, goTo, markerTimes, putCursorAfter } from './keys.ts';
import { governed, LARGE, MANY_FILES, type Sample, SMALL } from './workspaces.ts';

declare global {
  interface Window {
    /** The peer page's. */
    openFiles(files: Files, sought: string): void;
  }
}

const TWO_FRAMES_MS = 33.3;
const KEYS = 60;

const AT_SIZE = { atMost: 50, ahead: 30 };

/** The peer gets fewer keys, as it takes from half a second to many seconds for each. */
const SIZES = [
  { ...SMALL, peerKeys: 5, target: { atMost: TWO_FRAMES_MS, ahead: 10 } },
  { ...LARGE, peerKeys: 3, target: AT_SIZE },
  { ...MANY_FILES, peerKeys: 5, target: AT_SIZE },
];

async function peerTimes(lab: Lab, { files, edited }: Sample, keys: number): Promise<number[]> {
  const page = await lab.visit('peer');
  const faulty = Object.values(files).filter((text) => text.includes('replicas: three')).length;
  const sought = `name: ${edited.object.split(' ')[1]}\n`;
  await page.evaluate(([all, text]) => window.openFiles(all, text), [files, sought] as const);
  await page.getByText(`Files with faults: ${faulty}.`).waitFor();
  await putCursorAfter(page, edited.line);
  const samples = await markerTimes(page, keys);
  await page.close();
  return samples;
}

export async function* admissionRows(): AsyncIterable<Row> {
  const [lab, { name, files, objects, edited }] = [await openLab(), governed()];
  const page = await lab.visit('ours');
  yield { measure: `Open to verdict: ${name}`, ours: await open(page, files, objects) };
  await goTo(page, edited);
  const marker = await markerTimes(page, KEYS);
  const measure = `Key to painted marker, ${name}`;
  yield { measure: `${measure}, median`, ours: median(marker) };
  yield { measure: `${measure}, p95`, ours: percentile(marker, 95), target: { atMost: 50 } };
  await lab.close();
}

export async function* typingRows(): AsyncIterable<Row> {
  const lab = await openLab();
  for (const size of SIZES) {
    const peer = median(await peerTimes(lab, size, size.peerKeys));
    const page = await lab.visit('ours');
    await open(page, size.files, size.objects);
    await goTo(page, size.edited);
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
