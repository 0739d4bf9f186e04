// The usual way to check Kubernetes YAML in a browser, with as little of Monaco as that needs.
import * as monaco from 'monaco-editor/editor';
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/codeAction/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/find/register';
import 'monaco-editor/features/folding/register';
import 'monaco-editor/features/hover/register';
import 'monaco-editor/features/snippet/register';
import 'monaco-editor/features/suggest/register';
import 'monaco-editor/languages/definitions/yaml/register';
import { configureMonacoYaml } from 'monaco-yaml';
import { EXAMPLE } from '../../../../src/state/example.ts';
import schema from '../generated/schema.json';

const getWorker = () =>
  new Worker(
    new URL('../node_modules/monaco-editor/esm/vs/editor/editor.worker.js', import.meta.url),
    { type: 'module' },
  );
globalThis.MonacoEnvironment = { getWorker };

/** monaco-yaml 5.5 starts its worker as older versions of Monaco did. */
function createWebWorker({ createData }) {
  const worker = new Worker(new URL('./yaml.worker.js', import.meta.url), { type: 'module' });
  worker.postMessage('ignore');
  worker.postMessage(createData);
  return monaco.editor.createWebWorker({ worker });
}

configureMonacoYaml(
  { ...monaco, editor: { ...monaco.editor, createWebWorker } },
  { isKubernetes: true, schemas: [{ uri: 'file:///kubernetes.json', fileMatch: ['*'], schema }] },
);

const editor = monaco.editor.create(document.getElementById('editor'), {
  model: null,
  minimap: { enabled: false },
  fontSize: 12,
  lineHeight: 20,
});

monaco.editor.onDidChangeMarkers(() => {
  const faulty = new Set(monaco.editor.getModelMarkers({}).map(({ resource }) => resource.path));
  document.querySelector('output').textContent = `Files with faults: ${faulty.size}.`;
});

/** Opens files by name, and shows the first place where `sought` is written. */
window.openFiles = (files, sought) => {
  for (const model of monaco.editor.getModels()) model.dispose();
  const models = Object.entries(files).map(([name, text]) =>
    monaco.editor.createModel(text, 'yaml', monaco.Uri.file(name)),
  );
  const model = models.find((one) => one.getValue().includes(sought));
  editor.setModel(model);
  editor.revealPositionNearTop(model.getPositionAt(model.getValue().indexOf(sought)));
};

// Its first verdict can only be seen if there is something to mark.
const [{ text }] = EXAMPLE.workspace.files;
window.openFiles({ 'example.yaml': text.replace('replicas: 2', 'replicas: two') }, 'replicas');
