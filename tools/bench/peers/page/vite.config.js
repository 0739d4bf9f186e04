export default {
  base: './',
  resolve: { alias: [{ find: /^monaco-editor\/esm\/vs\//, replacement: 'monaco-editor/' }] },
  worker: { format: 'es' },
  logLevel: 'error',
  build: { outDir: '../generated/page', emptyOutDir: true, reportCompressedSize: false },
};
