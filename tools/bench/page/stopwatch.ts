/** Something on the screen. */
export interface Sight {
  selector: string;
  /** A regular expression for the element's text, or its value. */
  text?: string;
}

/** Counted from the navigation. */
interface Showing {
  inDocument: number;
  painted: number;
}

export interface Stopwatch {
  /** The milliseconds from the next key, click or choice of files until the sight is painted. */
  time(sight: Sight): Promise<number>;
  /** For each sight of the page's load. */
  loaded: Promise<Showing>[];
}

declare global {
  interface Window {
    stopwatch: Stopwatch;
  }
}

/** Runs in the page before its own scripts. Both sides are timed by it. */
export function installStopwatch(sightsOfLoad: Sight[]): void {
  function shows({ selector, text = '' }: Sight): boolean {
    const pattern = new RegExp(text);
    return [...document.querySelectorAll(selector)].some((element) =>
      pattern.test(element instanceof HTMLTextAreaElement ? element.value : element.textContent),
    );
  }

  /**
   * Resize observers are called last in a frame, just before it is painted, so an urgent task from
   * one runs just after. A plain task would queue behind all that the page has put off until then.
   */
  function afterPaint(done: () => void): void {
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      void scheduler.postTask(done, { priority: 'user-blocking' });
    });
    observer.observe(document.documentElement);
  }

  function watch(sight: Sight): Promise<Showing> {
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!shows(sight)) return;
        observer.disconnect();
        const inDocument = performance.now();
        afterPaint(() => resolve({ inDocument, painted: performance.now() }));
      });
      const everything = { subtree: true, childList: true, characterData: true, attributes: true };
      observer.observe(document, everything);
    });
  }

  const waiting: ((at: number) => void)[] = [];
  for (const type of ['keydown', 'pointerdown', 'change']) {
    // The event's own time includes its wait for a busy main thread.
    const start = ({ timeStamp }: Event) => waiting.splice(0).forEach((begin) => begin(timeStamp));
    addEventListener(type, start, { capture: true });
  }

  window.stopwatch = {
    loaded: sightsOfLoad.map(watch),
    time(sight) {
      if (shows(sight)) throw new Error(`It shows already: ${JSON.stringify(sight)}`);
      const start = new Promise<number>((resolve) => waiting.push(resolve));
      return Promise.all([start, watch(sight)]).then(([from, { painted }]) => painted - from);
    },
  };
}
