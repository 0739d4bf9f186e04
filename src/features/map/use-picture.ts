import { useEffect, useRef, useState } from 'react';
import { messageOf } from '../../core/base/errors.ts';
import { deepEqual } from '../../core/base/json.ts';
import type { Folds } from '../../core/map/fold.ts';
import type { Picture } from '../../core/map/picture.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { reportsByTarget, useAnalysis } from '../../state/analysis.ts';
import { runQuery } from '../../state/query.ts';
import { useWorkspace } from '../../state/store.ts';
import type { ObjectReport } from '../../worker/report.ts';
import { strandedIn } from './stranded.ts';

export interface Drawn {
  picture?: Picture;
  target?: string;
  /** Changes whenever the picture is laid out afresh. */
  layout?: number;
  reports: ReadonlyMap<ObjectId, ObjectReport>;
  /** The text cannot be read, and this is the last picture that could be. */
  isBehind?: boolean;
  error?: string;
}

/** The map waits for this pause in the typing, so that no key waits for the map. */
const PAUSE_MS = 250;

function isTyping() {
  const { origin, coalesce } = useWorkspace.getState().change;
  return origin === 'editor' || (origin === 'form' && coalesce !== undefined);
}

/** What is unchanged stays the very same, and is not drawn again. */
function sharing<T extends { key: string }>(next: T[], before: readonly T[] = []): T[] {
  const known = new Map(before.map((one) => [one.key, one]));
  return next.map((one) => (deepEqual(one, known.get(one.key)) && known.get(one.key)) || one);
}

/** Other `folds`, even equal ones, lay it out afresh. */
export function usePicture(target: string, folds: Folds): Drawn {
  const [drawn, setDrawn] = useState<Drawn>({ reports: new Map() });
  const latest = useRef(0);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    async function draw(holds: boolean) {
      const turn = ++latest.current;
      const { reports: all } = useAnalysis.getState();
      const reports = new Map(
        reportsByTarget(all)
          .get(target)
          ?.map((one) => [one.id, one]),
      );
      try {
        const answer = await runQuery('map', { folds, holds, stranded: strandedIn(all) });
        if (turn !== latest.current) return;
        setDrawn(({ picture: before }) => ({
          ...answer,
          picture: answer && {
            ...answer.picture,
            boxes: sharing(answer.picture.boxes, before?.boxes),
            lines: sharing(answer.picture.lines, before?.lines),
          },
          target,
          reports,
        }));
      } catch (error) {
        if (turn === latest.current) setDrawn({ reports, target, error: messageOf(error) });
      }
    }
    void draw(false);
    const stop = useAnalysis.subscribe((now, before) => {
      if (now.workspace === before.workspace && now.reports === before.reports) return;
      clearTimeout(timer);
      // Undoing a key is no reason to move everything either.
      const holds = isTyping() || useWorkspace.getState().change.origin === 'history';
      timer = setTimeout(() => void draw(holds), isTyping() ? PAUSE_MS : 0);
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [target, folds]);
  return drawn;
}
