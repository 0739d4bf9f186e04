import { acceptingKeys, type Completion } from '../../core/language/completion.ts';
import { monaco } from './monaco.ts';

const { KeyCode } = monaco;

export interface Offer {
  /** Where the word that is being completed starts. */
  start: monaco.IPosition;
  completions: readonly Completion[];
}

const PICKED = 'suggestWidgetVisible && suggestWidgetHasFocusedSuggestion';
const UNPICKED = 'suggestWidgetVisible && !suggestWidgetHasFocusedSuggestion';

/** Decides what Enter and Tab do while suggestions show, or a snippet is being filled in. Make it before the editor has a model. */
export class Accepting {
  readonly #editor: monaco.editor.IStandaloneCodeEditor;
  readonly #tabAccepts: monaco.editor.IContextKey<boolean>;
  #offer: Offer | undefined;

  constructor(editor: monaco.editor.IStandaloneCodeEditor) {
    this.#editor = editor;
    this.#tabAccepts = editor.createContextKey<boolean>('tabAccepts', false);
    // Monaco filters the list again on these, and must hear of them after us.
    editor.onDidChangeModelContent(() => this.#decide());
    editor.onDidChangeCursorPosition(() => this.#decide());
  }

  offer(offer: Offer): void {
    this.#offer = offer;
    this.#decide();
  }

  bindKeys(): monaco.IDisposable[] {
    const endLine = 'manifest.endSnippetLine';
    return [
      monaco.editor.registerCommand(endLine, () => this.#endSnippetLine()),
      monaco.editor.addKeybindingRules([
        {
          keybinding: KeyCode.Tab,
          when: `textInputFocus && ${UNPICKED} && tabAccepts && !inSnippetMode`,
          command: 'focusAndAcceptSuggestion',
        },
        {
          keybinding: KeyCode.Enter,
          when: `editorTextFocus && inSnippetMode && !(${PICKED})`,
          command: endLine,
        },
      ]),
    ];
  }

  /** Enter takes whatever is highlighted, so a list that opens unasked highlights only what it should take. */
  #decide(): void {
    const [editor, offer, cursor] = [this.#editor, this.#offer, this.#editor.getPosition()];
    if (!offer || cursor?.lineNumber !== offer.start.lineNumber) return;
    const word = editor
      .getModel()
      ?.getValueInRange(monaco.Range.fromPositions(offer.start, cursor));
    const keys = acceptingKeys(word ?? '', offer.completions);
    this.#tabAccepts.set(keys.includes('Tab'));
    const selectionMode = keys.includes('Enter') ? 'always' : 'never';
    if (editor.getOption(monaco.editor.EditorOption.suggest).selectionMode !== selectionMode)
      editor.updateOptions({ suggest: { selectionMode } });
  }

  /** In a snippet, the break would replace a placeholder in each of its places, and Tab would not indent. */
  #endSnippetLine(): void {
    const end = this.#editor.getSelection()?.getEndPosition();
    this.#editor.trigger('keyboard', 'leaveSnippet', {});
    if (end) this.#editor.setPosition(end);
    this.#editor.trigger('keyboard', 'type', { text: '\n' });
  }
}
