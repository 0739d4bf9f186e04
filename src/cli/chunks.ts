// A short run spends much of its time compiling, so the package's build leaves V8's bytecode beside
// each chunk of the command. Node 20 can give that only to a script, so the chunks are CommonJS.
import { createRequire, isBuiltin } from 'node:module';

// An import of one of these would also load all that its lazy members need.
const require = createRequire(import.meta.url);
const fs = require('node:fs') as typeof import('node:fs');
const path = require('node:path') as typeof import('node:path');
const vm = require('node:vm') as typeof import('node:vm');

interface Module {
  exports: object;
}
type Chunk = (
  module: Module,
  exports: object,
  require: (name: string) => unknown,
  folder: string,
) => void;

/** Bytecode only suits the Node that made it. Any other compiles the source. */
export const bytecodeFileOf = (file: string) =>
  `${file}.${process.version}-${process.platform}-${process.arch}.bin`;

export function compileChunk(filename: string, cachedData?: Buffer) {
  const source = fs.readFileSync(filename, 'utf8');
  const wrapped = `(function (module, exports, require, __dirname) {${source}\n})`;
  return new vm.Script(wrapped, { filename, cachedData });
}

/** Flags of V8's, and those that set them back. */
export interface Tuning {
  tuned: string;
  usual: string;
}

let tuning: Tuning | undefined;

const setFlags = (flags: string) =>
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString(flags);

export function tuneEngine(wanted: Tuning): void {
  tuning = wanted;
  setFlags(wanted.tuned);
}

/** V8 takes bytecode only under the flags that it was saved with. */
function untuned<T>(work: () => T): T {
  if (tuning) setFlags(tuning.usual);
  const result = work();
  if (tuning) setFlags(tuning.tuned);
  return result;
}

const modules = new Map<string, Module>();

function requireFrom(folder: string, name: string): unknown {
  if (name === '#chunks') return { tuneEngine };
  return isBuiltin(name) ? require(name) : loadChunk(path.join(folder, name));
}

export function loadChunk(file: string): object {
  const known = modules.get(file);
  if (known) return known.exports;
  const [module, folder, saved] = [{ exports: {} }, path.dirname(file), bytecodeFileOf(file)];
  modules.set(file, module);
  const bytecode = fs.existsSync(saved) ? fs.readFileSync(saved) : undefined;
  const chunk = untuned(() => compileChunk(file, bytecode)).runInThisContext() as Chunk;
  chunk(module, module.exports, (name) => requireFrom(folder, name), folder);
  return module.exports;
}
