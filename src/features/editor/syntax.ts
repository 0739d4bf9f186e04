import * as monaco from 'monaco-editor/editor';
import { conf, language } from 'monaco-editor/languages/definitions/yaml/yaml';
import { TEMPLATE_LANGUAGE } from './template-syntax.ts';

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
  for (const [id, tokens] of Object.entries({ yaml: language, template: TEMPLATE_LANGUAGE })) {
    monaco.languages.register({ id });
    monaco.languages.setMonarchTokensProvider(id, tokens);
    monaco.languages.setLanguageConfiguration(id, { ...conf, onEnterRules: ENTER_RULES });
  }
}
