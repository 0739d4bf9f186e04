import * as monaco from 'monaco-editor/editor';
// oxlint-disable-next-line import/default -- Vite supplies it.
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/clipboard/register';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/gotoLine/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/indentation/register';
import 'monaco-editor/features/lineSelection/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/multicursor/register';
import 'monaco-editor/features/quickCommand/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/stickyScroll/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import 'monaco-editor/features/wordOperations/register';
import { registerYaml } from './syntax.ts';

export { monaco };

const THEME = 'manifest-designer';
/** Monaco's types have a nested option for this, which models ignore. */
const NO_BRACKET_COLORS = { 'bracketPairColorization.enabled': false };
const root = document.documentElement;

function token(name: string): string {
  const value = getComputedStyle(root).getPropertyValue(`--${name}`);
  // The build shortens #ffffff to #fff, which Monaco refuses.
  return /^#\w{3,4}$/.test(value) ? value.replaceAll(/\w/g, '$&$&') : value;
}

function applyTheme(): void {
  monaco.editor.defineTheme(THEME, {
    base: root.dataset.theme === 'dark' ? 'vs-dark' : 'vs',
    inherit: false,
    rules: [
      { token: '', foreground: token('text') },
      { token: 'type', foreground: token('syntax-key') },
      { token: 'comment', foreground: token('text-faint'), fontStyle: 'italic' },
      { token: 'operators', foreground: token('text-faint') },
      { token: 'template', foreground: token('syntax-literal') },
      { token: 'template.keyword', fontStyle: 'bold' },
      { token: 'template.variable', foreground: token('advice') },
      { token: 'template.text', foreground: token('success') },
      ...['number', 'keyword', 'namespace', 'tag'].map((name) => ({
        token: name,
        foreground: token('syntax-literal'),
      })),
    ],
    colors: {
      focusBorder: token('accent-text'),
      'editor.background': token('bg'),
      'editor.foreground': token('text'),
      'editor.lineHighlightBackground': token('bg-hover'),
      'editor.selectionBackground': token('selection'),
      'editorLineNumber.foreground': token('text-faint'),
      'editorLineNumber.activeForeground': token('text'),
      'editorIndentGuide.background1': token('border'),
      'editorIndentGuide.activeBackground1': token('border-strong'),
      'scrollbarSlider.background': token('bg-active'),
      'editorWidget.background': token('bg-raised'),
      'editorWidget.border': token('border-strong'),
      'editorHoverWidget.border': token('border-strong'),
      'editorSuggestWidget.selectedBackground': token('accent-subtle'),
      'editorSuggestWidget.selectedForeground': token('text'),
      'editorSuggestWidget.selectedIconForeground': token('accent-text'),
      'editorSuggestWidget.highlightForeground': token('accent-text'),
      'editorSuggestWidget.focusHighlightForeground': token('accent-text'),
      'editorStickyScroll.border': token('border'),
      'editorStickyScroll.shadow': token('bg-hover'),
      'editorLightBulb.foreground': token('warning'),
      'editorLightBulbAutoFix.foreground': token('accent-text'),
      'list.activeSelectionBackground': token('accent-subtle'),
      'list.activeSelectionForeground': token('text'),
      'editorError.foreground': token('error'),
      'editorWarning.foreground': token('warning'),
      'editorInfo.foreground': token('advice'),
    },
  });
  monaco.editor.setTheme(THEME);
}

let isSetUp = false;

function setUp(): void {
  if (isSetUp) return;
  isSetUp = true;
  globalThis.MonacoEnvironment = { getWorker: () => new EditorWorker() };
  registerYaml();
  applyTheme();
  new MutationObserver(applyTheme).observe(root, { attributeFilter: ['data-theme'] });
}

export function createEditor(
  container: HTMLElement,
  options: monaco.editor.IStandaloneEditorConstructionOptions,
): monaco.editor.IStandaloneCodeEditor {
  setUp();
  const editor = monaco.editor.create(container, {
    model: null,
    ariaLabel: 'YAML',
    glyphMargin: true,
    dimension: container.offsetParent ? undefined : { width: innerWidth, height: innerHeight / 2 },
    fixedOverflowWidgets: true,
    fontFamily: token('font-mono'),
    fontSize: 12,
    lineHeight: 20,
    wrappingIndent: 'indent',
    lineNumbersMinChars: 3,
    minimap: { enabled: false },
    overviewRulerBorder: false,
    hideCursorInOverviewRuler: true,
    padding: { top: 8, bottom: 8 },
    renderLineHighlight: 'all',
    scrollBeyondLastLine: false,
    scrollbar: { useShadows: false, verticalScrollbarSize: 10, horizontalScrollbarSize: 10 },
    tabSize: 2,
    ...NO_BRACKET_COLORS,
    // Each of these would write what the user did not type.
    autoClosingBrackets: 'never',
    autoClosingQuotes: 'never',
    autoSurround: 'never',
    unusualLineTerminators: 'off',
    ...options,
  });
  // Behind another tab it keeps its size. With none, it would wrap each letter and lose its place.
  const resizing = new ResizeObserver(() => container.offsetParent && editor.layout());
  resizing.observe(container);
  editor.onDidDispose(() => resizing.disconnect());
  return editor;
}
