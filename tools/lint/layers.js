import path from 'node:path';

/** A folder of src/ imports only itself and those listed before it. */
const LAYERS = [
  'core/base',
  'core/yaml',
  'core/schema',
  'core/references',
  'core/render',
  'core/files',
  'core/secrets',
  'core/migrate',
  'core/rules',
  'core/generate',
  'core/compose',
  'core/pod',
  'core/cel',
  'core/kinds',
  'core/custom',
  'core/catalogue',
  'core/update',
  'core/admission',
  'core/plugins.ts',
  'core/helm',
  'core/kustomize',
  'core/targets',
  'core/settings',
  'core/scheduling',
  'core/quota',
  'core/traffic',
  'core/permissions',
  'core/advice',
  'core/map',
  'core/snapshot',
  'core/origins',
  'core/pipeline',
  'core/impact',
  'core/language',
  'core/index.ts',
  'persist',
  'worker',
  'state',
  'ui',
  'forms',
  'features',
  'app',
  'cli',
];

const SOURCE = path.resolve(import.meta.dirname, '../../src');
const withinSource = (file) => path.relative(SOURCE, file).replaceAll(path.sep, '/');
const layerOf = (file) => LAYERS.findIndex((layer) => `${file}/`.startsWith(`${layer}/`));
const featureOf = (file) => /^features\/([^/]+)/.exec(file)?.[1];

function packageFault(file, name) {
  if (name.startsWith('monaco-editor') && featureOf(file) !== 'editor') {
    return 'Only the editor feature imports Monaco.';
  }
  if (name.startsWith('node:') && !file.startsWith('cli/')) return 'Only cli/ imports Node.';
  if (/^(react|zustand)/.test(name) && file.startsWith('core/')) return 'The core has no React.';
}

function fileFault(file, target) {
  // The table of kinds takes the plugins' rows from their list.
  if (file === 'core/schema/kinds.ts' && target === 'core/plugins.ts') return undefined;
  if (layerOf(target) > layerOf(file)) {
    return `${LAYERS[layerOf(file)]} may not import ${LAYERS[layerOf(target)]}.`;
  }
  if (featureOf(file) && featureOf(target) && featureOf(file) !== featureOf(target)) {
    return 'Features do not import each other. Move what they share to an earlier folder.';
  }
}

function create(context) {
  const file = withinSource(context.filename);
  if (file.startsWith('../')) return {};
  if (layerOf(file) < 0) {
    const message = 'Give this folder its place among the LAYERS in tools/lint/layers.js.';
    return { Program: (node) => context.report({ node, message }) };
  }
  const check = ({ source }) => {
    const name = source?.value;
    if (typeof name !== 'string') return;
    const message = name.startsWith('.')
      ? fileFault(file, withinSource(path.resolve(context.filename, '..', name)))
      : packageFault(file, name);
    if (message) context.report({ node: source, message });
  };
  return {
    ImportDeclaration: check,
    ImportExpression: check,
    ExportAllDeclaration: check,
    ExportNamedDeclaration: check,
  };
}

export default { meta: { name: 'layers' }, rules: { imports: { create } } };
