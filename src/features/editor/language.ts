import { memoByObject } from '../../core/base/memo.ts';
import { classify } from '../../core/files/classify.ts';
import { selectedDocument, useWorkspace } from '../../state/store.ts';
import { Accepting } from './accepting.ts';
import type { Binding } from './binding.ts';
import { completionFor } from './completion.ts';
import { hoverFor } from './hover.ts';
import { monaco } from './monaco.ts';
import { explainTappedMarks, goToDefinition, goToProblem } from './navigation.ts';
import { fixAll, quickFixesFor, registerFixCommands } from './quick-fixes.ts';

const { KeyCode, KeyMod, languages } = monaco;

/** Completion reads the document again, so in a longer one it waits to be asked. */
const MOST_CHARACTERS_UNASKED = 300_000;

function suggesting(isOn: boolean): monaco.editor.IEditorOptions {
  // Monaco takes most of YAML for strings.
  const quickSuggestions = { other: isOn, strings: isOn, comments: false };
  return { quickSuggestions, suggestOnTriggerCharacters: isOn };
}

function suggestWhereQuick(editor: monaco.editor.ICodeEditor): void {
  const document = selectedDocument();
  const isQuick = (document?.end ?? 0) - (document?.start ?? 0) <= MOST_CHARACTERS_UNASKED;
  const isOn = editor.getOption(monaco.editor.EditorOption.suggestOnTriggerCharacters);
  if (isOn !== isQuick) editor.updateOptions(suggesting(isQuick));
}

export const LANGUAGE_OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  ...suggesting(true),
  // By then a key's markers have been painted.
  quickSuggestionsDelay: 50,
  wordBasedSuggestions: 'off',
  suggest: { showWords: false, matchOnWordStartOnly: true, snippetsPreventQuickSuggestions: false },
};

const acceptingIn = memoByObject(
  (editor: monaco.editor.IStandaloneCodeEditor) => new Accepting(editor),
);

/** Gives an editor the language's features for one file, until the result is called. */
export function addLanguage(editor: monaco.editor.IStandaloneCodeEditor, binding: Binding) {
  const addAction = (label: string, key: number, run: () => void | Promise<void>) =>
    editor.addAction({ id: label, label, keybindings: [key], run });
  const accepting = acceptingIn(editor);
  const role = classify(useWorkspace.getState().workspace.files).get(binding.file.name)?.role;
  if (role === 'template' || role === 'helper')
    monaco.editor.setModelLanguage(binding.model, 'template');
  const added = [
    ...accepting.bindKeys(),
    explainTappedMarks(editor, binding),
    languages.registerCompletionItemProvider('yaml', completionFor(binding, accepting)),
    languages.registerHoverProvider('yaml', hoverFor(binding)),
    languages.registerCodeActionProvider(['yaml', 'template'], quickFixesFor(binding)),
    ...registerFixCommands(),
    editor.onKeyDown(({ keyCode }) => {
      suggestWhereQuick(editor);
      // Monaco indents only after a line that it has coloured.
      if (keyCode === KeyCode.Enter) binding.color(editor.getPosition()?.lineNumber ?? 1);
    }),
    addAction('Next Problem', KeyCode.F8, () => goToProblem(editor, binding, 1)),
    addAction('Previous Problem', KeyMod.Shift | KeyCode.F8, () =>
      goToProblem(editor, binding, -1),
    ),
    addAction('Go to Definition', KeyCode.F12, () => goToDefinition(editor, binding)),
    addAction('Fix All Safe', KeyMod.CtrlCmd | KeyMod.Alt | KeyCode.Period, fixAll),
  ];
  return () => added.forEach((one) => one.dispose());
}
