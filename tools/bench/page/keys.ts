import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { median, percentile, type Row } from '../measure.ts';
import { editorLine, timeUntil } from './browser.ts';
import type { Sight } from './stopwatch.ts';
import type { Sample } from './workspaces.ts';

/** None makes a number of the digit before it, or closes anything. */
const LETTERS = 'ghijklmnpqrstuvwyz';
const letterFor = (round: number) => LETTERS.charAt(round % LETTERS.length);

const MARKER = '.finding-error, .squiggly-error, .squiggly-warning';

/** A fast typist's, and uneven, so that keys fall anywhere in a frame. */
const pause = (round: number) => sleep(60 + ((round * 7) % 34));

export const KEYS = 60;

/** For each key: two frames as a rule, and seldom more than three. */
export const INSTANT = { median: 33.3, p95: 50 };

export function keyRows(measure: string, samples: number[], limits = INSTANT): Row[] {
  return [
    { measure: `${measure}, median`, ours: median(samples), target: { atMost: limits.median } },
    { measure: `${measure}, p95`, ours: percentile(samples, 95), target: { atMost: limits.p95 } },
  ];
}

/** From the cursor behind a `replicas`: keys in the editor, then in the form of the same object or of `inForm`. */
export async function* editingRows(page: Page, name: string, limits = INSTANT, inForm?: string) {
  yield* keyRows(`Key to painted marker, ${name}`, await markerTimes(page, KEYS), limits);
  if (inForm) await selectInOutline(page, inForm);
  yield* keyRows(`Form input to painted YAML, ${name}`, await formTimes(page, KEYS), limits);
}

/** Clicks behind the first line in view that holds this text. */
export async function putCursorAfter(page: Page, text: string): Promise<void> {
  await page.locator('.view-line', { hasText: text }).first().click();
  await page.keyboard.press('End');
}

export async function selectInOutline(page: Page, object: string): Promise<void> {
  const outline = page.getByRole('navigation', { name: 'Outline' });
  await outline.getByRole('searchbox').fill(object);
  await outline.getByRole('button', { name: object }).first().click();
  await outline.getByRole('searchbox').clear();
}

/** Finds the object in our page's outline, and puts the cursor behind its line. */
export async function goTo(page: Page, edited: Sample['edited']): Promise<void> {
  const { object, line, isLastLine } = edited;
  await selectInOutline(page, object);
  if (isLastLine) await page.getByRole('textbox', { name: 'YAML' }).press('Control+End');
  await putCursorAfter(page, line);
}

/** Types a letter that spoils the value at the cursor, times its marker, and takes the letter back. */
export async function markerTimes(page: Page, rounds: number): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const type = () => page.keyboard.press(letterFor(round));
    samples.push(await timeUntil(page, { selector: MARKER }, type));
    await pause(round);
    await page.keyboard.press('Backspace');
    await page.waitForFunction((marker) => !document.querySelector(marker), MARKER);
    await pause(round);
  }
  return samples;
}

/** Types on behind the image's tag in the form, and times each key until its `sightOf` is painted. */
export async function formTimes(
  page: Page,
  rounds: number,
  sightOf = (image: string): Sight => editorLine(image.replace(/.*:/, '')),
): Promise<number[]> {
  const field = page.getByRole('textbox', { name: 'Image', exact: true }).first();
  await field.click();
  await page.keyboard.press('End');
  let image = await field.inputValue();
  const samples: number[] = [];
  for (let round = 0; round < rounds; round++) {
    image += letterFor(round);
    const type = () => page.keyboard.press(letterFor(round));
    samples.push(await timeUntil(page, sightOf(image), type));
    await pause(round);
  }
  return samples;
}
