import { sameItems } from '../../base/collections.ts';
import { baseNameOf } from '../../render/paths.ts';
import { encodeBase64 } from '../functions/encodings.ts';
import { allowForFile, spend } from '../go/budget.ts';
import { fail } from '../go/failure.ts';
import { stringify } from '../go/format.ts';
import { compileGlob } from '../go/glob.ts';
import { Bytes, Dict, dictOf, stringList, type Value } from '../go/value.ts';
import { writeYaml } from '../go/yaml.ts';
import { fn, type Functions } from '../template/signature.ts';
import { type ChartFile, contentOf } from './chart-file.ts';
import type { Folder } from './load.ts';

const FILES = 'engine.files';

/** A chart's `.Files`. It is kept for as long as the files that were read through it are unchanged. */
export class ChartFiles {
  readonly value: Dict;
  private folder: Folder;
  private readonly seen = new Map<string, ChartFile | undefined>();

  constructor(folder: Folder) {
    this.folder = folder;
    this.value = dictOf(
      folder.names.map((name) => [name, new Bytes(() => this.read(name))]),
      FILES,
    );
  }

  /** Itself, if it can stand for the folder as that now is. */
  follow(folder: Folder): ChartFiles {
    const isSame =
      sameItems(folder.names, this.folder.names) &&
      [...this.seen].every(([name, file]) => folder.read(name) === file);
    if (!isSame) return new ChartFiles(folder);
    this.folder = folder;
    return this;
  }

  private read(name: string): string {
    const file = this.folder.read(name);
    this.seen.set(name, file);
    if (file) allowForFile(file.name, file.text.length);
    return file ? contentOf(file) : '';
  }
}

const filesOf = (self: Value) => (self instanceof Dict ? self : new Dict());
const textIn = (self: Value, name: string) => stringify(filesOf(self).entries.get(name) ?? '');

function glob(self: Value, text: string): Dict {
  const pattern = compileGlob(text, true);
  const files = filesOf(self).pairs();
  spend(text.length * 2 + files.length * 20);
  return dictOf(
    files.filter(([name]) => pattern?.testExact(name) ?? true),
    FILES,
  );
}

function lines(self: Value, name: string): Value {
  if (!filesOf(self).entries.has(name)) return stringList([]);
  const text = textIn(self, name) || fail('Helm cannot take the lines of an empty file.');
  spend(text.length / 8);
  return stringList(text.replace(/\n$/, '').split('\n'));
}

const asData = (encode: (text: string) => string) =>
  fn('any', (self) =>
    writeYaml(
      dictOf(
        filesOf(self)
          .pairs()
          .map(([name, bytes]) => [baseNameOf(name), encode(stringify(bytes))]),
      ),
    ),
  );

export const FILES_METHODS: Functions = {
  Get: fn('any string', textIn),
  GetBytes: fn(
    'any string',
    (self, name) => filesOf(self).entries.get(name) ?? new Bytes(() => ''),
  ),
  Glob: fn('any string', glob),
  Lines: fn('any string', lines),
  AsConfig: asData((text) => text),
  AsSecrets: asData(encodeBase64),
};
