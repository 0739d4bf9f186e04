import { applySplices, type Range, type Splice } from '../../core/base/text.ts';
import type { SourceFile } from '../../core/pipeline/analysis.ts';
import { diffText } from '../../persist/patch.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { commit, useWorkspace } from '../../state/store.ts';
import { monaco } from './monaco.ts';
import { ShownText } from './shown-text.ts';

/** Colouring a line can mean colouring all those above it. */
const MOST_LINES_COLORED_AT_ONCE = 2000;

/** Ties a Monaco model to one file of the workspace. Its offsets are the file's, not the model's. */
export class Binding {
  readonly model: monaco.editor.ITextModel;
  /** The revision of the file that the model shows. */
  file: SourceFile;
  #shown: ShownText;
  #isWriting = false;

  constructor(file: SourceFile) {
    this.file = file;
    this.#shown = new ShownText(file.text);
    this.model = monaco.editor.createModel(this.#shown.text, 'yaml');
    this.model.setEOL(monaco.editor.EndOfLineSequence.LF);
    this.model.updateOptions({ insertSpaces: true });
    this.#repair();
    this.model.onDidChangeContent(({ changes }) => {
      this.#colorFirstLines(changes);
      if (!this.#isWriting) this.#commit(changes);
    });
  }

  rangeOf({ start, end }: Range): monaco.Range {
    return this.#modelRange({ start: this.#shown.toShown(start), end: this.#shown.toShown(end) });
  }

  offsetAt(position: monaco.IPosition): number {
    return this.#shown.toFile(this.model.getOffsetAt(position));
  }

  /** Catches up with an edit made elsewhere, and returns the ranges that hold new text. */
  show(file: SourceFile, splices: readonly Splice[] | undefined): monaco.Range[] {
    const before = this.#shown;
    this.#adopt(file);
    const written = this.#write(
      splices?.map((splice) => before.spliceToShown(splice)) ?? [
        diffText(before.text, this.#shown.text),
      ],
    );
    this.#repair();
    return written;
  }

  /** Colours a line now, not when the page is next idle. */
  color(lineNumber: number): void {
    if (lineNumber <= MOST_LINES_COLORED_AT_ONCE)
      monaco.editor.colorizeModelLine(this.model, lineNumber);
  }

  #adopt(file: SourceFile): void {
    this.file = file;
    this.#shown = new ShownText(file.text);
  }

  #modelRange({ start, end }: Range): monaco.Range {
    return monaco.Range.fromPositions(
      this.model.getPositionAt(start),
      this.model.getPositionAt(end),
    );
  }

  #write(splices: readonly Splice[]): monaco.Range[] {
    const edits = splices.map((splice) => ({ range: this.#modelRange(splice), text: splice.text }));
    this.#isWriting = true;
    try {
      return this.model.applyEdits(edits, true).map(({ range }) => monaco.Range.lift(range));
    } finally {
      this.#isWriting = false;
    }
  }

  /**
   * Until Monaco has coloured it, a line that was empty before an edit counts as empty still. If the
   * next edit joins it to another, as a quick key or undo can, Monaco reports an error.
   */
  #colorFirstLines(changes: readonly monaco.editor.IModelContentChange[]): void {
    let growth = 0;
    for (const { rangeOffset, rangeLength, text } of changes.toReversed()) {
      const { lineNumber, column } = this.model.getPositionAt(rangeOffset + growth);
      if (lineNumber > MOST_LINES_COLORED_AT_ONCE) return;
      if (column === 1) this.color(lineNumber);
      growth += text.length - rangeLength;
    }
  }

  #rewrite(): void {
    if (!this.model.isDisposed()) this.#write([diffText(this.model.getValue(), this.#shown.text)]);
  }

  /** An edit can join a lone CR to an LF, or bring a byte-order mark to the front. */
  #repair(): void {
    if (this.model.getValueLength() !== this.#shown.length) queueMicrotask(() => this.#rewrite());
  }

  #commit(changes: readonly monaco.editor.IModelContentChange[]): void {
    const splices = changes.map(({ rangeOffset: start, rangeLength, text }) =>
      this.#shown.spliceToFile({ start, end: start + rangeLength, text }),
    );
    const { workspace } = useWorkspace.getState();
    const before = this.file;
    const { name } = before;
    // Monaco lists changes from the last to the first.
    this.#adopt({ name, text: applySplices(before.text, splices.toReversed()) });
    const files = workspace.files.map((file) => (file.name === name ? this.file : file));
    const coalesce = splices.every(isKeystroke) ? `editor ${name}` : undefined;
    if (commit({ ...workspace, files }, { origin: 'editor', coalesce })) return this.#repair();

    this.#adopt(fileNamed(workspace, name) ?? before);
    queueMicrotask(() => this.#rewrite());
  }
}

/** Pasting, or deleting a selection, is an undo step of its own. */
function isKeystroke({ start, end, text }: Splice): boolean {
  return text === '' ? end - start <= 8 : text.trim().length <= 2;
}
