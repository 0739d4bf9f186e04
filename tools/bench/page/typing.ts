import { median, type Row } from '../measure.ts';
import { type Files, type Lab, longestTask, open, openLab } from './browser.ts';
import {
  editingRows,
  formTimes,
  goTo,
  keyRows,
  KEYS,
  markerTimes,
  putCursorAfter,
} from './keys.ts';
import { governed, LARGE, MANY_FILES, type Sample, SMALL } from './workspaces.ts';

declare global {
  interface Window {
    /** The peer page's. */
    openFiles(files: Files, sought: string): void;
  }
}

/** The peer gets fewer keys, as it takes from half a second to many seconds for each. */
const SIZES = [
  { ...SMALL, peerKeys: 5 },
  { ...LARGE, peerKeys: 3 },
  { ...MANY_FILES, peerKeys: 5 },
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
  yield* editingRows(page, name);
  await goTo(page, { object: 'ValidatingAdmissionPolicy policy-25', line: 'failurePolicy:' });
  const inPolicy = await markerTimes(page, KEYS / 4);
  yield* keyRows('Key to painted marker, in one of those policies', inPolicy);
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
    for (const row of keyRows(`Key to painted marker, ${size.name}`, marker))
      yield { ...row, other };
    yield {
      measure: `Longest main-thread task while typing, ${size.name}`,
      ours: await longestTask(page, () => markerTimes(page, KEYS / 4)),
      target: { atMost: 50 },
    };
    yield* keyRows(`Form input to painted YAML, ${size.name}`, await formTimes(page, KEYS));
    await page.close();
  }
  await lab.close();
}
