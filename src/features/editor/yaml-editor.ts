import { shift, type Range } from '../../core/base/text.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { documentsOf } from '../../core/render/documents.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { useAnswer } from '../../state/analysis.ts';
import { NARROW_SCREEN } from '../../state/layout.ts';
import { objectIn, selectionAt } from '../../state/project.ts';
import { reveal, type Reveal, revealWritten } from '../../state/reveal.ts';
import { select, selectedDocument, useWorkspace, type WorkspaceState } from '../../state/store.ts';
import { Binding } from './binding.ts';
import { addLanguage, LANGUAGE_OPTIONS } from './language.ts';
import { Markers } from './markers.ts';
import { createEditor, monaco } from './monaco.ts';

/** Folding and matching brackets read every line, so a longer file does without. */
const MOST_LINES_OUTLINED = 5000;
const FLASH_MS = 1200;
const { Immediate } = monaco.editor.ScrollType;

/** When the editor gets shorter, as when Placement opens, a cursor that was in view stays so. */
function keepCursorInView(editor: monaco.editor.ICodeEditor): void {
  let earlierHeight = editor.getLayoutInfo().height;
  editor.onDidLayoutChange(({ height }) => {
    const line = editor.getPosition()?.lineNumber ?? 1;
    const top = editor.getTopForLineNumber(line) - editor.getScrollTop();
    if (height < earlierHeight && top >= 0 && top < earlierHeight)
      editor.revealLine(line, Immediate);
    earlierHeight = height;
  });
}

/** Shows the selected file, and keeps text, cursor and markers in step with the workspace. */
export class YamlEditor {
  readonly editor: monaco.editor.IStandaloneCodeEditor;
  binding: Binding | undefined;
  readonly #markers: Markers;
  readonly #flashes: monaco.editor.IEditorDecorationsCollection;
  readonly #viewStates = new Map<string, monaco.editor.ICodeEditorViewState | null>();
  readonly #subscriptions: (() => void)[];
  #flashTimer: number | undefined;
  #removeLanguage: (() => void) | undefined;
  /** The cursor is being moved to follow the page, so the page must not follow it back. */
  #isFollowing = false;

  constructor(container: HTMLElement) {
    this.editor = createEditor(container, LANGUAGE_OPTIONS);
    this.#markers = new Markers(this.editor, () => this.binding);
    this.#flashes = this.editor.createDecorationsCollection();
    this.editor.onDidChangeCursorPosition((event) => this.#onCursor(event));
    keepCursorInView(this.editor);
    this.#subscriptions = [
      useWorkspace.subscribe((state, before) => this.#following(() => this.#update(state, before))),
      useAnswer.subscribe(() => {
        this.#markers.showFindings();
        // Now, while the page waits for its next frame, and not within that frame.
        this.editor.render();
      }),
    ];
    this.#following(() => this.#update(useWorkspace.getState()));
  }

  dispose(): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    clearTimeout(this.#flashTimer);
    this.#removeLanguage?.();
    this.editor.dispose();
    this.binding?.model.dispose();
    this.binding = undefined;
  }

  /** Puts the cursor on a place in the selected object. */
  reveal({ path, at, focus }: Omit<Reveal, 'id'>): void {
    const { workspace, selection } = useWorkspace.getState();
    if (!selection || !this.binding) return;
    const { file } = this.binding;
    const document = selectedDocument();
    const writers = objectIn(workspace, selection.object)?.locate(path ?? []);
    const range = at
      ? shift(at.range, documentsOf(file)[at.document]?.start ?? 0)
      : (writers?.find((writer) => writer.file === file.name)?.range ?? document);
    const target = this.binding.rangeOf(range ?? { start: 0, end: 0 });
    this.#following(() => {
      if (focus === 'editor') this.editor.layout();
      if (range) this.editor.setPosition(target.getStartPosition());
      if (at || path) this.editor.revealRangeInCenterIfOutsideViewport(target, Immediate);
      else if (document) this.#showFromTop(target.startLineNumber, document);
      if (focus === 'editor') this.editor.focus();
    });
  }

  /** Scrolls a document's first line to the top, unless all of it is in view. */
  #showFromTop(line: number, document: Range): void {
    const whole = this.binding?.rangeOf(document);
    if (whole && this.editor.getVisibleRanges()[0]?.containsRange(whole)) return;
    const isNearStart = line <= 10;
    this.editor.setScrollTop(
      isNearStart ? 0 : this.editor.getTopForLineNumber(line - 1),
      Immediate,
    );
  }

  #following(move: () => void): void {
    const wasFollowing = this.#isFollowing;
    this.#isFollowing = true;
    try {
      move();
    } finally {
      this.#isFollowing = wasFollowing;
    }
  }

  #update({ workspace, selection, change }: WorkspaceState, before?: WorkspaceState): void {
    const file = fileNamed(workspace, selection?.file);
    const isLoad = change.origin === 'load' && change !== before?.change;
    if (isLoad || !file || file.name !== this.binding?.file.name) {
      this.#open(file);
      if (isLoad) this.#viewStates.clear();
      else this.editor.restoreViewState(this.#viewStates.get(file?.name ?? '') ?? null);
    } else if (file !== this.binding.file) {
      const written = this.binding.show(file, change.splices?.get(file.name));
      this.#flash(written);
      const last = written.at(-1);
      if (last && change.origin === 'history') this.editor.setPosition(last.getEndPosition());
      return;
    } else if (selection === before?.selection) return;
    if (this.#placeOfCursor()?.object !== selection?.object) this.reveal({});
  }

  #open(file: SourceFile | undefined): void {
    const earlier = this.binding;
    if (earlier) this.#viewStates.set(earlier.file.name, this.editor.saveViewState());
    this.binding = file && new Binding(file);
    const isShort = (this.binding?.model.getLineCount() ?? 0) <= MOST_LINES_OUTLINED;
    // A phone has room for half a line, and with its keyboard up, for no pinned ones.
    const isNarrow = matchMedia(NARROW_SCREEN).matches;
    this.editor.updateOptions({
      wordWrap: isShort && isNarrow ? 'on' : 'off',
      folding: isShort,
      // Without the room for folding, the text would touch its line numbers.
      lineDecorationsWidth: isShort ? 2 : 18,
      matchBrackets: isShort ? 'always' : 'never',
      stickyScroll: {
        enabled: isShort && !isNarrow,
        maxLineCount: 4,
        defaultModel: 'indentationModel',
      },
    });
    this.#removeLanguage?.();
    this.#removeLanguage = this.binding && addLanguage(this.editor, this.binding);
    this.editor.setModel(this.binding?.model ?? null);
    earlier?.model.dispose();
    this.#markers.showFindings();
  }

  #placeOfCursor() {
    const position = this.editor.getPosition();
    if (!this.binding || !position) return undefined;
    return selectionAt(this.binding.file, this.binding.offsetAt(position));
  }

  #onCursor({ reason, source, position }: monaco.editor.ICursorPositionChangedEvent): void {
    const place = this.#isFollowing ? undefined : this.#placeOfCursor();
    if (!place || !this.binding) return;
    // Keys such as F8 move it through the API.
    if (reason !== monaco.editor.CursorChangeReason.Explicit && source !== 'api')
      return select(place);
    reveal({ ...place, id: place.object }, 'editor');
    revealWritten(this.binding.file, this.binding.offsetAt(position));
  }

  #flash(written: readonly monaco.Range[]): void {
    const ranges = written.map((range) => this.#withoutOuterBreaks(range));
    const options = { isWholeLine: true, className: 'edit-flash' };
    this.#flashes.set(ranges.map((range) => ({ range, options })));
    const line = ranges[0]?.startLineNumber;
    if (line) this.editor.revealLineInCenterIfOutsideViewport(line, Immediate);
    clearTimeout(this.#flashTimer);
    this.#flashTimer = window.setTimeout(() => this.#flashes.clear(), FLASH_MS);
  }

  /** Inserted lines begin or end with a line break, which belongs to a line that did not change. */
  #withoutOuterBreaks(range: monaco.Range): monaco.Range {
    let { startLineNumber: first, endLineNumber: last } = range;
    if (first < last && range.endColumn === 1) last--;
    if (first < last && range.startColumn === this.binding?.model.getLineMaxColumn(first)) first++;
    return new monaco.Range(first, 1, last, 1);
  }
}
