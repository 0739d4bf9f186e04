import { asWritten, partNamed, titleOf } from '../../core/references/member.ts';
import { isPart } from '../../core/references/reference.ts';
import { meantBy, referenceAt } from '../../forms/controls/suggestions.ts';
import { refreshAnalysis } from '../../state/analysis.ts';
import { notify } from '../../state/notices.ts';
import { readObjects, selectedObject } from '../../state/objects.ts';
import { afterPaint } from '../../state/pacing.ts';
import { selectionAt } from '../../state/project.ts';
import { reveal, revealAuthor } from '../../state/reveal.ts';
import type { Binding } from './binding.ts';
import { problemsIn } from './markers.ts';
import { monaco } from './monaco.ts';

type Editor = monaco.editor.ICodeEditor;

/** A finger that moves further is scrolling. */
const TAP_PIXELS = 10;

function offsetIn(editor: Editor, binding: Binding): number {
  return binding.offsetAt(editor.getPosition() ?? { lineNumber: 1, column: 1 });
}

/** Moves to the file's next or previous finding, round the ends, and shows what it says. */
export async function goToProblem(editor: Editor, binding: Binding, direction: 1 | -1) {
  await refreshAnalysis();
  if (editor.getModel() !== binding.model) return;
  const offset = offsetIn(editor, binding);
  const problems = problemsIn(binding.file)?.filter(({ problem }) => !problem.hint) ?? [];
  if (direction < 0) problems.reverse();
  const next = problems.find(({ range }) => (range.start - offset) * direction > 0) ?? problems[0];
  if (!next) {
    notify({ message: 'This file has no problems.' });
    return;
  }
  explainAt(editor, binding.rangeOf(next.range).getStartPosition());
}

function explainAt(editor: Editor, position: monaco.IPosition): void {
  editor.setPosition(position);
  editor.revealPositionInCenterIfOutsideViewport(position, monaco.editor.ScrollType.Immediate);
  editor.trigger('keyboard', 'editor.action.showHover', { focus: 'noAutoFocus' });
}

/** A finger cannot hover, so a tap on a marked word, or on its sign in the margin, shows the message. */
export function explainTappedMarks(editor: Editor, binding: Binding): monaco.IDisposable {
  const container = editor.getContainerDomNode();
  function onTap({ pointerType, clientX, clientY }: PointerEvent) {
    const target = pointerType === 'touch' && editor.getTargetAtClientPoint(clientX, clientY);
    if (!target || !target.position) return;
    const { position } = target;
    const isInMargin =
      target.type !== monaco.editor.MouseTargetType.CONTENT_TEXT && position.column === 1;
    const mark = problemsIn(binding.file)
      ?.map(({ range }) => binding.rangeOf(range))
      .find((range) =>
        isInMargin
          ? range.startLineNumber === position.lineNumber
          : range.containsPosition(position),
      );
    if (!mark) return;
    // The tap would go on as a mouse, whose leaving hides the message.
    container.addEventListener('touchend', (end) => end.preventDefault(), { once: true });
    // So would the cursor, which Monaco moves at the end of the tap.
    void afterPaint().then(() =>
      explainAt(editor, isInMargin ? mark.getStartPosition() : position),
    );
  }
  const listening = new AbortController();
  const { signal } = listening;
  let down: PointerEvent | undefined;
  container.addEventListener('pointerdown', (event) => (down = event), { signal, capture: true });
  container.addEventListener(
    'pointerup',
    (up) => {
      if (down && Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < TAP_PIXELS)
        onTap(up);
    },
    { signal, capture: true },
  );
  return { dispose: () => listening.abort() };
}

/** Shows what the name or selector at the cursor refers to, or the rule behind the finding there. */
export function goToDefinition(editor: Editor, binding: Binding): void {
  const offset = offsetIn(editor, binding);
  const { path = [] } = selectionAt(binding.file, offset);
  const object = selectedObject()?.value ?? {};
  const wanted = [0, 1, 2].flatMap(
    (up) => referenceAt(object, path.slice(0, path.length - up)) ?? [],
  )[0];
  const author = problemsIn(binding.file)?.find(
    ({ range, problem }) => problem.by && range.start <= offset && offset <= range.end,
  )?.problem.by;
  if (!wanted) return author && revealAuthor(author, 'problems');

  const [found] = meantBy(asWritten(object), wanted).flatMap((member) => {
    const at = isPart(wanted) ? partNamed(member, wanted, wanted.name)?.path : ['metadata', 'name'];
    return at ? { at, written: member.written } : [];
  });
  const id = readObjects().find(({ value }) => value === found?.written)?.id;
  if (id) return reveal({ id, path: found?.at, focus: 'editor' });
  const what = wanted.to === 'object' ? titleOf(wanted) : 'What this refers to';
  notify({ message: `${what} is not in this workspace.` });
}
