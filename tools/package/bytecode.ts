import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import type { Plugin } from 'vite';
import { bytecodeFileOf, compileChunk } from '../../src/cli/chunks.ts';

/** Compiles each chunk whole. One that is only data gains nothing by it. */
export const bytecode = (): Plugin => ({
  name: 'bytecode',
  applyToEnvironment: ({ name }) => name === 'command',
  writeBundle({ dir = '' }, bundle) {
    for (const chunk of Object.values(bundle)) {
      if (chunk.type !== 'chunk' || chunk.facadeModuleId?.startsWith('\0')) continue;
      const file = path.join(dir, chunk.fileName);
      v8.setFlagsFromString('--no-lazy');
      const script = compileChunk(file);
      // V8 only takes bytecode that was saved under the flags that it has.
      v8.setFlagsFromString('--lazy');
      fs.writeFileSync(bytecodeFileOf(file), script.createCachedData());
    }
  },
});
