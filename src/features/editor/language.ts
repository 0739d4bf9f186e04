import type { Binding } from './binding.ts';
import { completionFor } from './completion.ts';
import { hoverFor } from './hover.ts';
import { monaco } from './monaco.ts';
import { goToDefinition, goToProblem } from './navigation.ts';
import { fixAll, quickFixesFor, registerFixCommands } from './quick-fixes.ts';

const { KeyCode, KeyMod, languages } = monaco;

export const LANGUAGE_OPTIONS: monaco.editor.IStandaloneEditorConstructionOptions = {
  // Monaco takes most of YAML for strings.
  quickSuggestions: { other: true, strings: true, comments: false },
  acceptSuggestionOnEnter: 'smart',
  wordBasedSuggestions: 'off',
  suggest: { showWords: false, matchOnWordStartOnly: true },
};

/** Gives an editor the language's features for one file, until the result is called. */
export function addLanguage(editor: monaco.editor.IStandaloneCodeEditor, binding: Binding) {
  const addAction = (label: string, key: number, run: () => void | Promise<void>) =>
    editor.addAction({ id: label, label, keybindings: [key], run });
  const added = [
    languages.registerCompletionItemProvider('yaml', completionFor(binding)),
    languages.registerHoverProvider('yaml', hoverFor(binding)),
    languages.registerCodeActionProvider('yaml', quickFixesFor(binding)),
    ...registerFixCommands(),
    addAction('Next Problem', KeyCode.F8, () => goToProblem(editor, binding, 1)),
    addAction('Previous Problem', KeyMod.Shift | KeyCode.F8, () =>
      goToProblem(editor, binding, -1),
    ),
    addAction('Go to Definition', KeyCode.F12, () => goToDefinition(editor, binding)),
    addAction('Fix All Safe', KeyMod.CtrlCmd | KeyMod.Alt | KeyCode.Period, fixAll),
  ];
  return () => added.forEach((one) => one.dispose());
}
