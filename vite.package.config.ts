import { defineConfig } from 'vite';
import { catalogue } from './tools/catalogue/vite-plugin.ts';
import { bytecode } from './tools/package/bytecode.ts';

// Node spends about a millisecond on each module, so all that a start needs is one.
const codeSplitting = {
  groups: [
    { name: 'shared', test: /src\/core\/(?!index)|node_modules/, tags: ['$initial' as const] },
    { name: 'kinds', test: /src\/core\/kinds\// },
  ],
};

/** The core and the command line. Their libraries are bundled, so the package installs nothing else. */
export default defineConfig({
  publicDir: false,
  plugins: [catalogue({ isPage: false }), bytecode()],
  build: { outDir: 'dist/lib', target: 'node20', minify: true, reportCompressedSize: false },
  builder: {
    async buildApp(builder) {
      for (const environment of Object.values(builder.environments))
        if (environment.name !== 'client') await builder.build(environment);
    },
  },
  environments: {
    core: {
      resolve: { noExternal: true },
      build: {
        rolldownOptions: {
          input: { core: 'src/core/index.ts', cli: 'src/cli/launch.ts' },
          output: { chunkFileNames: '[name]-[hash].js', codeSplitting },
        },
      },
    },
    command: {
      resolve: { noExternal: true },
      build: {
        emptyOutDir: false,
        license: { fileName: 'licenses.md' },
        rolldownOptions: {
          input: 'src/cli/main.ts',
          // The launcher's own, which has loaded the rest.
          external: '#chunks',
          output: {
            format: 'cjs',
            dynamicImportInCjs: false,
            entryFileNames: 'command/main.cjs',
            chunkFileNames: 'command/[name]-[hash].cjs',
            codeSplitting,
          },
        },
      },
    },
  },
});
