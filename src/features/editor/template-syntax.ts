import type * as monaco from 'monaco-editor/editor';

type Rules = monaco.languages.IMonarchLanguageRule[];

/** Go reads an action wherever it stands, in a YAML string or comment too. */
const OPENINGS: Rules = [
  [/\{\{(- )?\/\*/, 'comment', '@remark'],
  [/\{\{-?/, 'template.bracket', '@action'],
];

/** The rest of a line. Its state ends with it, so that an open quote does not colour the file. */
const LINE_END: Rules = [[/^(?=.)/, '', '@popall']];

/** Colours for YAML with Go's actions in it. */
export const TEMPLATE_LANGUAGE: monaco.languages.IMonarchLanguage = {
  tokenizer: {
    root: [
      ...OPENINGS,
      [/^(---|\.\.\.)(?=\s|$)/, 'operators'],
      [
        /^(\s*)((?:- +)*)([\w./-]+|"[^"{]*")(:)(?=\s|$|\{\{)/,
        ['', 'operators', 'type', 'operators'],
      ],
      [/^(\s*)(-)(?=\s|$)/, ['', 'operators']],
      [/(^|\s)#/, 'comment', '@comment'],
      [/\s|[^\s{]+|\{/, ''],
    ],
    comment: [...LINE_END, ...OPENINGS, [/[^{]+|\{/, 'comment']],
    remark: [
      [/\*\/( -)?\}\}/, 'comment', '@pop'],
      [/[^*]+|\*/, 'comment'],
    ],
    action: [
      [/-?\}\}/, 'template.bracket', '@pop'],
      [/"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'/, 'template.text'],
      [/`/, 'template.text', '@raw'],
      [
        /(if|else|end|range|with|define|block|template|include|break|continue)\b/,
        'template.keyword',
      ],
      [/[$.][\w.]*/, 'template.variable'],
      [/\w+|./, 'template'],
    ],
    raw: [
      [/`/, 'template.text', '@pop'],
      [/[^`]+/, 'template.text'],
    ],
  },
};
