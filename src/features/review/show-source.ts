import type { Place } from '../../core/impact/impact.ts';
import { documentAt, documentsOf } from '../../core/render/documents.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { objectToShow } from '../../state/project.ts';
import { reveal, revealFile } from '../../state/reveal.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { showTarget, targetNamed } from '../../state/targets.ts';
import type { ReviewRow } from './review-rows.ts';

function revealLine(target: string, { file: name, line }: Place): void {
  const file = fileNamed(useWorkspace.getState().workspace, name);
  if (!file) return;
  const offset = file.text.split('\n', line - 1).reduce((all, text) => all + text.length + 1, 0);
  const document = documentAt(file, offset);
  const start = offset - (documentsOf(file)[document]?.start ?? 0);
  const at = { file: name, document, range: { start, end: start } };
  reveal({ id: objectToShow(target, name), at, focus: 'editor' });
}

/** What shows a row's source. What is gone leads to its file or its target, while those are there. */
export function wayToSource({ item, change, requestsOf }: ReviewRow): (() => void) | undefined {
  const targets = item?.targets ?? (requestsOf ? [requestsOf.id] : []);
  const [target = ''] = targets;
  const { object, place } = item ?? {};
  if (object && object.type !== 'removed') {
    const path = (change ?? item)?.path;
    return () => reveal({ id: object.id, path, focus: 'editor' });
  }
  if (place?.side === 'new') return () => revealLine(target, place);
  const shown = targets.includes(currentTarget()) ? currentTarget() : target;
  const hasTarget = targetNamed(shown) !== undefined;
  if (place && fileNamed(useWorkspace.getState().workspace, place.file)) {
    return () => {
      if (hasTarget) showTarget(shown);
      revealFile(place.file, { focus: 'editor' });
    };
  }
  return hasTarget || requestsOf ? () => showTarget(shown) : undefined;
}
