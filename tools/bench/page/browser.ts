import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from '@playwright/test';
import { findChromium } from '../../../e2e/support/chromium.ts';
import { type Link, serveSite, type Side } from './site.ts';
import { installStopwatch, type Sight } from './stopwatch.ts';

export type Files = Record<string, string>;

const PATIENCE_MS = 120_000;
/** A new window keeps Chromium busy with its own toolbar for about half as long. */
const NEW_WINDOW_MS = 1000;

export const verdict = (text: string): Sight => ({ selector: '[aria-label=Verdict]', text });
/** The verdict on a workspace larger than the example, once no target is still to come. */
export const WHOLE_VERDICT = verdict('^(?!Checking).*\\d\\d objects');
export const editorLine = (text: string): Sight => ({ selector: '.view-line', text });

/** One browser and one server, for the rows of a section. */
export async function openLab(link?: Link) {
  const site = await serveSite(link);
  const browser = await chromium.launch({ executablePath: findChromium({ isWhole: true }) });
  return {
    site,
    /** Loads a page as a first visit does: nothing is cached, compiled or saved. */
    async visit(side: Side): Promise<Page> {
      const viewport = { width: 1440, height: 900 };
      const page = await browser.newPage({ viewport, serviceWorkers: 'block' });
      page.setDefaultTimeout(PATIENCE_MS);
      // tsx wraps named functions in a call to this, which is then carried into the page.
      await page.addInitScript('globalThis.__name = (f) => f');
      await page.addInitScript(installStopwatch, [verdict('\\d'), editorLine('replicas')]);
      await sleep(NEW_WINDOW_MS);
      await page.goto(site.urlOf(side), { waitUntil: 'commit' });
      await page.waitForFunction(() => window.stopwatch);
      await page.evaluate(() => Promise.all(window.stopwatch.loaded));
      return page;
    },
    async close() {
      await browser.close();
      await site.close();
    },
  };
}

export type Lab = Awaited<ReturnType<typeof openLab>>;

/** Starts at the next key, click or choice of files. What it gives waits until `sight` is painted. */
export async function startTimer(page: Page, sight: Sight): Promise<() => Promise<number>> {
  const timer = await page.evaluateHandle((one) => ({ result: window.stopwatch.time(one) }), sight);
  return async () => {
    const elapsed = await Promise.race([
      timer.evaluate(({ result }) => result),
      sleep(PATIENCE_MS, undefined, { ref: false }),
    ]);
    if (elapsed === undefined) throw new Error(`It never showed: ${JSON.stringify(sight)}`);
    return elapsed;
  };
}

/** Milliseconds from the first key, click or choice of files in `act` until `sight` is painted. */
export async function timeUntil(page: Page, sight: Sight, act: () => Promise<unknown>) {
  const elapsed = await startTimer(page, sight);
  await act();
  return elapsed();
}

export function pick(page: Page, files: Files): Promise<void> {
  const picked = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: 'text/yaml',
    buffer: Buffer.from(text),
  }));
  return page.getByLabel('Open files', { exact: true }).setInputFiles(picked);
}

/** Opens files in place of the example, and gives the time until the verdict on all of them. */
export function open(page: Page, files: Files, objects: number): Promise<number> {
  const all = verdict(`\\b${objects.toLocaleString('en')} object`);
  return timeUntil(page, all, () => pick(page, files));
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  dur?: number;
  args?: { name?: string };
}

/** The longest task of the page's main thread while `act` runs, from Chromium's trace. */
export async function longestTask(page: Page, act: () => Promise<unknown>): Promise<number> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await act();
  const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(
    String(await browser?.stopTracing()),
  );
  const threads = (name: string) => traceEvents.filter(({ args }) => args?.name === name);
  // Chromium's own toolbar has a main thread too, but no worker.
  const pid = threads('DedicatedWorker thread')[0]?.pid;
  const tid = threads('CrRendererMain').find((thread) => thread.pid === pid)?.tid;
  const tasks = traceEvents.filter(
    (event) => event.name === 'RunTask' && event.pid === pid && event.tid === tid,
  );
  if (tasks.length === 0) throw new Error('The trace holds no task of the main thread.');
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}
