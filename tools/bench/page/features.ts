import type { Page } from '@playwright/test';
import { median, percentile, type Row } from '../measure.ts';
import { longestTask, open, openLab, timeUntil, verdict } from './browser.ts';
import { formTimes, goTo, markerTimes, putCursorAfter } from './keys.ts';
import type { Sight } from './stopwatch.ts';
import * as samples from './workspaces.ts';

/** Each starts and ends on the YAML tab. One that is timed once includes loading its code. */
type Feature = [measure: string, time: (page: Page) => Promise<number>, target?: Row['target']];

const KEYS = 9;

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name });
const showTab = (page: Page, name: string) => page.getByRole('tab', { name }).click();
const inRegion = (name: string, text: string): Sight => ({
  selector: `section[aria-label="${name}"]`,
  text,
});

const marker: Feature = [
  'Key to painted marker, median',
  async (page) => median(await markerTimes(page, KEYS)),
];

const autosave: Feature = [
  'Longest task from a key until it is saved',
  async (page) => {
    const saved = page.getByText('Saved', { exact: true });
    await saved.waitFor();
    return longestTask(page, () => markerTimes(page, 1).then(() => saved.waitFor()));
  },
];

function suggest(page: Page, text: string): Promise<number> {
  const list = { selector: '.suggest-widget.visible .monaco-list-row', text };
  return timeUntil(page, list, () => page.keyboard.press('Control+Space'));
}

const completion: Feature = [
  'Completion of a field’s name',
  async (page) => {
    await page.keyboard.press('Enter');
    const time = await suggest(page, 'minReadySeconds');
    for (const key of ['Escape', 'Control+z']) await page.keyboard.press(key);
    return time;
  },
];

const names: Feature = [
  'First completion of a label’s value',
  async (page) => {
    await putCursorAfter(page, 'matchLabels:');
    for (const key of ['ArrowDown', 'End', 'Backspace']) await page.keyboard.press(key);
    const time = await suggest(page, '-\\d');
    for (const key of ['Escape', 'Control+z']) await page.keyboard.press(key);
    return time;
  },
];

const form: Feature = [
  'Form input to painted YAML, median',
  async (page) => median(await formTimes(page, KEYS)),
];

const stored: Feature = [
  'Opening Stored',
  async (page) => {
    const listing = inRegion('Stored object', 'apiVersion');
    const time = await timeUntil(page, listing, () => showTab(page, 'Stored'));
    await showTab(page, 'YAML');
    return time;
  },
];

const changes: Feature = [
  'Form input to painted Changes, median',
  async (page) => {
    await showTab(page, 'Changes');
    await button(page, 'Keep this as the baseline').click();
    await page.getByText('No changes').waitFor();
    const times = await formTimes(page, KEYS, (typed) => inRegion('Changes', typed));
    await showTab(page, 'YAML');
    return median(times);
  },
];

const share: Feature = [
  'Share, until the link shows',
  async (page) => {
    const link = { selector: 'input[aria-label=Link]' };
    const time = await timeUntil(page, link, () => button(page, 'Share').click());
    await page.keyboard.press('Escape');
    return time;
  },
];

const version: Feature = [
  'Version switch to verdict',
  async (page) => {
    await button(page, /^Kubernetes 1/).click();
    const choice = page.getByRole('menuitemradio', { name: '1.31' });
    return timeUntil(page, verdict('1\\.31'), () => choice.click());
  },
];

const placement: Feature = [
  'Opening Placement',
  (page) => timeUntil(page, { selector: '[data-node]' }, () => showTab(page, 'Placement')),
];

/** Runs in the page. Scrolls by a row or so each frame, and gives the time between frames. */
async function scrollFrames(tile: Element): Promise<number[]> {
  let scroller = tile;
  while (scroller.scrollHeight < 2 * scroller.clientHeight + 1 && scroller.parentElement)
    scroller = scroller.parentElement;
  const frames: number[] = [];
  let last = await new Promise(requestAnimationFrame);
  while (frames.length < 120) {
    scroller.scrollTop += 60;
    const now = await new Promise(requestAnimationFrame);
    frames.push(now - last);
    last = now;
  }
  if (scroller.scrollTop === 0) throw new Error('The nodes did not scroll.');
  return frames;
}

const scrolling: Feature = [
  'Time between frames while scrolling the nodes, p95',
  async (page) => percentile(await page.locator('[data-node]').first().evaluate(scrollFrames), 95),
];

const map: Feature = [
  'Opening the map',
  (page) => timeUntil(page, { selector: '[data-stop]' }, () => showTab(page, 'Map')),
  { atMost: 1000 },
];

const unfoldedMap: Feature = [
  'Unfolding all of the map',
  (page) => {
    const chip = { selector: '[data-stop][aria-label^=ConfigMap]' };
    return timeUntil(page, chip, () => button(page, 'Unfold all').click());
  },
  { atMost: 1000 },
];

const MAP: Feature[] = [marker, map, unfoldedMap, [`${marker[0]}, beside the map`, marker[1]]];

const EVERYDAY = [autosave, completion, names, stored, changes, share, version, placement];

const PLAN: [() => samples.Sample | undefined, Feature[]][] = [
  [() => samples.SMALL, EVERYDAY],
  [() => samples.LARGE, EVERYDAY],
  [samples.largestFile, [marker, autosave, completion, form, stored, version]],
  [samples.longEnv, [marker, completion, form, stored, changes]],
  [samples.largeConfigMap, [marker, autosave, share]],
  [samples.manyFindings, [marker, form]],
  [samples.manyPolicies, [marker, stored]],
  [samples.gatewayApi, [marker, stored]],
  [() => samples.linkedApps(1), MAP],
  [() => samples.linkedApps(7), MAP],
  [samples.largeCluster, [placement, scrolling, marker, autosave]],
];

export async function* featureRows(): AsyncIterable<Row> {
  const lab = await openLab();
  for (const [make, features] of PLAN) {
    const sample = make();
    if (!sample) continue;
    const page = await lab.visit('ours');
    const ours = await open(page, sample.files, sample.objects);
    yield { measure: `Open to verdict: ${sample.name}`, ours };
    for (const [measure, time, target] of features) {
      await goTo(page, sample.edited);
      yield { measure: `${measure}: ${sample.name}`, ours: await time(page), target };
    }
    await page.close();
  }
  await lab.close();
}
