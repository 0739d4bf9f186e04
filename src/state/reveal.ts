import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import type { Author } from '../core/base/author.ts';
import type { Path } from '../core/base/path.ts';
import type { Range } from '../core/base/text.ts';
import type { ObjectRef } from '../persist/workspace.ts';
import { useAnalysis } from './analysis.ts';
import { bringToFront, type View } from './layout.ts';
import { select } from './store.ts';

export interface Reveal {
  ref: ObjectRef;
  path?: Path;
  /** More exact than the path. Counts from the start of the document. */
  range?: Range;
  /** The view that should come to the front and take the keyboard; the others only scroll. */
  focus?: View;
}

const useLastReveal = create<{ request?: Reveal; from?: View }>(() => ({}));

/** Selects an object, and asks every view but `from` to show a place in it. */
export function reveal(request: Reveal, from?: View): void {
  select(request.ref);
  if (request.focus) bringToFront(request.focus);
  useLastReveal.setState({ request, from });
}

/** Shows the SidecarSet or policy rule that made a change. */
export function revealAuthor({ place }: Author, from: View): void {
  if (!place) return;
  const namesakes = [...useAnalysis.getState().reports.values()]
    .flat()
    .filter(({ kind, name }) => kind === place.kind && name === place.name);
  const report = namesakes.findLast((one) => one.namespace === place.namespace) ?? namesakes[0];
  if (report) reveal({ ref: report.ref, path: place.path, focus: 'editor' }, from);
}

/** The last request that each view has seen, so that one that mounts late still gets it, once. */
const seen = new Map<View, Reveal>();

/** Calls `show` for each request, after the view has rendered the object in question. */
export function useReveal(view: View, show: (request: Reveal) => void): void {
  const request = useLastReveal((last) => (last.from === view ? undefined : last.request));
  const onRequest = useEffectEvent(show);
  useEffect(() => {
    if (!request || seen.get(view) === request) return;
    seen.set(view, request);
    onRequest(request);
  }, [view, request]);
}
