import * as monaco from 'monaco-editor/editor';
import { conf, language } from 'monaco-editor/languages/definitions/yaml/yaml';

const { IndentAction } = monaco.languages;

/** After the first line of a list item, the next begins under its key rather than its dash. */
const ENTER_RULES: monaco.languages.OnEnterRule[] = [
  {
    beforeText: /^\s*- [^\s#]+:( [|>][+-]?)?\s*$/,
    action: { indentAction: IndentAction.None, appendText: '    ' },
  },
  {
    beforeText: /^\s*- [^\s#"'[{]+: /,
    action: { indentAction: IndentAction.None, appendText: '  ' },
  },
  {
    beforeText: /^[^#]*:( [|>][+-]?)?\s*$/,
    action: { indentAction: IndentAction.Indent },
  },
];

/** Colours, brackets, comments and indentation. */
export function registerYaml(): void {
  monaco.languages.register({ id: 'yaml' });
  monaco.languages.setMonarchTokensProvider('yaml', language);
  monaco.languages.setLanguageConfiguration('yaml', { ...conf, onEnterRules: ENTER_RULES });
}
