import { useEffect, useEffectEvent } from 'react';
import { create } from 'zustand';
import type { Author } from '../core/base/author.ts';
import type { Path } from '../core/base/path.ts';
import { classify, holdsObjects } from '../core/files/classify.ts';
import { declarationOf, type ObjectId, PLAIN } from '../core/render/object.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { fileNamed } from '../persist/workspace.ts';
import type { DocumentRange, ReportedProblem } from '../worker/report.ts';
import { allReports, reportFor, useAnalysis } from './analysis.ts';
import { bringToFront, type View } from './layout.ts';
import { notifyError } from './notices.ts';
import { inTarget, objectIn, objectToShow, selectionAt } from './project.ts';
import { currentTarget, select, useWorkspace } from './store.ts';
import { notify } from './notices.ts';

export interface Reveal {
  id: ObjectId;
  path?: Path;
  /** The file to show. By default it is the last one that wrote the path. */
  file?: string;
  /** More exact than the path. */
  at?: DocumentRange;
  /** The view that should come to the front and take the keyboard; the others only scroll. */
  focus?: View;
}

const useLastReveal = create<{ request?: Reveal; from?: View }>(() => ({}));

/** Selects an object, and asks every view but `from` to show a place in it. */
export function reveal(request: Reveal, from?: View): void {
  const { id: object, path, at, file = at?.file } = request;
  const writer =
    !file && path && objectIn(useWorkspace.getState().workspace, object)?.locate(path)[0];
  select({ object, file: file ?? (writer || declarationOf(object)).file });
  if (request.focus) bringToFront(request.focus);
  useLastReveal.setState({ request, from });
}

export function revealFile(name: string, { focus, from }: { focus?: View; from?: View }): void {
  const file = fileNamed(useWorkspace.getState().workspace, name);
  if (!file) return;
  reveal({ id: selectionAt(file, 0).object, file: name, focus }, from);
  revealWritten(file, 0);
}

/** Shows the SidecarSet or policy rule that made a change. */
export function revealAuthor({ place, label }: Author, from: View): void {
  if (!place) return;
  const namesakes = allReports(useAnalysis.getState().reports).filter(
    ({ target, kind, name }) =>
      target === currentTarget() && kind === place.kind && name === place.name,
  );
  const report = namesakes.findLast((one) => one.namespace === place.namespace) ?? namesakes[0];
  if (report) reveal({ id: report.id, path: place.path, focus: 'editor' }, from);
  else notify({ message: `${label} is in your cluster, and not among these files.` });
}

/** A problem that several targets share is shown in the current one, if that is among them. */
export function targetOf({ targets = [] }: ReportedProblem, state = useWorkspace.getState()) {
  return targets.find((id) => id === currentTarget(state)) ?? targets[0] ?? PLAIN.id;
}

export function revealProblem(problem: ReportedProblem, from: View): void {
  const { file, path, object } = problem;
  const target = targetOf(problem);
  const shared = object && inTarget(target, object);
  const found = reportFor(useAnalysis.getState().reports, shared) ? shared : object;
  reveal(
    { id: found ?? objectToShow(target, file), path: object && path, at: problem, focus: 'editor' },
    from,
  );
}

/** In a patch or values, goes on to select the object that the place writes to. */
export function revealWritten(file: SourceFile, offset: number): void {
  const role = classify(useWorkspace.getState().workspace.files).get(file.name)?.role;
  if (currentTarget() === PLAIN.id || holdsObjects(role)) return;
  import('./written-to.ts')
    .then(({ findWrittenTo }) => findWrittenTo(file, offset, role))
    .then((found) => found && reveal({ ...found, file: file.name }, 'editor'))
    .catch(notifyError);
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
