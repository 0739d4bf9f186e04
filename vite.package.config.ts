import { defineConfig } from 'vite';
import { catalogue } from './tools/catalogue/vite-plugin.ts';

/** The core and the command line. Their libraries are bundled, so the package installs nothing else. */
export default defineConfig({
  publicDir: false,
  plugins: [catalogue({ isPage: false })],
  ssr: { noExternal: true },
  build: {
    ssr: true,
    outDir: 'dist/lib',
    target: 'node20',
    minify: true,
    license: { fileName: 'licenses.md' },
    reportCompressedSize: false,
    rolldownOptions: {
      input: { core: 'src/core/index.ts', cli: 'src/cli/main.ts' },
      // Node spends about a millisecond on each module, so all that a start needs is one.
      output: {
        chunkFileNames: '[name]-[hash].js',
        codeSplitting: {
          groups: [
            { name: 'shared', test: /src\/core\/(?!index)|node_modules/, tags: ['$initial'] },
            { name: 'start', test: /src\/cli\/(?!main)|package\.json/, tags: ['$initial'] },
            { name: 'kinds', test: /src\/core\/kinds\// },
          ],
        },
      },
    },
  },
});
