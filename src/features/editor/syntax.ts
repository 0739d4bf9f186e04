import * as monaco from 'monaco-editor/editor';
import { conf, language } from 'monaco-editor/languages/definitions/yaml/yaml';

const { IndentAction } = monaco.languages;

/** What may follow a colon when the value is on the next lines: an anchor, a block's sign, a comment. */
const OPENING = String.raw`( +&\S+)?( +[|>][+-]?)?( +#.*)?\s*$`;

/** After the first line of a list item, the next begins under its key rather than its dash. */
const ENTER_RULES: monaco.languages.OnEnterRule[] = [
  {
    beforeText: new RegExp(String.raw`^\s*- [^\s#]+:${OPENING}`),
    action: { indentAction: IndentAction.None, appendText: '    ' },
  },
  {
    beforeText: /^\s*- ([^\s#"'[{]+: |[|>][+-]?\s*$)/,
    action: { indentAction: IndentAction.None, appendText: '  ' },
  },
  {
    beforeText: new RegExp(`^[^#]*:${OPENING}`),
    action: { indentAction: IndentAction.Indent },
  },
];

/** Colours, brackets, comments and indentation. */
export function registerYaml(): void {
  monaco.languages.register({ id: 'yaml' });
  monaco.languages.setMonarchTokensProvider('yaml', language);
  monaco.languages.setLanguageConfiguration('yaml', { ...conf, onEnterRules: ENTER_RULES });
}
