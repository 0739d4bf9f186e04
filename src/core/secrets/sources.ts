// Files that go into a Secret as they are.
import { groupBy } from '../base/collections.ts';
import { childOf, itemsAt, stringAt, stringOf } from '../base/json.ts';
import { classify } from '../files/classify.ts';
import { documentsIn } from '../files/recognise.ts';
import { baseNameOf, folderOf, joinPath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import { LEFT_OUT } from './left-out.ts';
import { isTellingName } from './names.ts';
import { COMMENT, omit, type Omission } from './omission.ts';
import { isNoValue, isSafeKey } from './secret-parts.ts';

const KEY_FILE = /\.(?:key|p12|pfx|jks)$|^(?:id_(?:rsa|ecdsa|ed25519)|\.pgpass|\.netrc)$/;
/** Base64 with its padding is no `KEY=`. */
const ENV_LINE =
  /^[ \t\uFEFF]*(?:(?<comment>#.*)|(?<key>[\w.-]+)=(?!=*$)(?<value>.*)|(?:[A-Z_]+|[a-z_]+)=$|(?<other>\S.*))/gm;

/** Such as `tls.key` or `db-password.txt`, whether or not anything names it. */
export function isNamedLikeSecret(name: string): boolean {
  const base = baseNameOf(name);
  const stem = base.replace(/\.(?:txt|env)$/, '');
  return KEY_FILE.test(base) || (!/.\.[a-z]{2,4}$/.test(stem) && isTellingName(stem.toUpperCase()));
}

export const omitFile = ({ text }: SourceFile, what: string, standIn = LEFT_OUT): Omission[] =>
  isNoValue(text.trim()) ? [] : [omit({ start: 0, end: text.length }, what, standIn)];

/** An env file keeps its keys, so that the Secret does. Any other source goes whole. */
export function omissionsInSource(
  file: SourceFile,
  isEnvFile: boolean,
  what = 'A file that a Secret is made from',
): Omission[] {
  const lines = isEnvFile ? [...file.text.matchAll(ENV_LINE)] : [];
  const isWellFormed = lines.every(
    ({ groups: { key, other } = {} }) => !other && (!key || isSafeKey(key)),
  );
  // In an env file, only a value makes the Secret read as incomplete.
  const standIn = isEnvFile ? `${LEFT_OUT}=${LEFT_OUT}` : LEFT_OUT;
  if (!isEnvFile || !isWellFormed) return omitFile(file, what, standIn);
  return lines.flatMap(({ index, 0: line, groups: { comment = '#', key, value = '' } = {} }) => {
    const last = ({ length }: string) => ({
      start: index + line.length - length,
      end: index + line.length,
    });
    if (comment !== '#') return [omit(last(comment), COMMENT, '#')];
    return key && !isNoValue(value) ? [omit(last(value), key)] : [];
  });
}

/** The items of some lists of every kustomization. */
function itemsOfKustomizations(files: readonly SourceFile[], lists: readonly string[]) {
  const kustomizations = files.filter(
    ({ name }) => classify(files).get(name)?.role === 'kustomization',
  );
  return kustomizations.flatMap(({ name, text }) =>
    [...documentsIn(text)]
      .flatMap((fields) => lists.flatMap((list) => itemsAt(fields, [list])))
      .map((item) => ({ folder: folderOf(name), item })),
  );
}

export function envFilesOf(files: readonly SourceFile[]): Set<string> {
  const named = itemsOfKustomizations(files, ['secretGenerator', 'configMapGenerator']).flatMap(
    ({ folder, item }) =>
      [...itemsAt(item, ['envs']), childOf(item, 'env')].map((path) =>
        joinPath(folder, stringOf(path)),
      ),
  );
  return new Set([
    ...named,
    ...files.map(({ name }) => name).filter((name) => name.endsWith('.env')),
  ]);
}

/** The patch files that kustomizations aim at ConfigMaps, and at nothing else. */
export function configMapPatches(files: readonly SourceFile[]): Set<string> {
  const uses = groupBy(
    itemsOfKustomizations(files, ['patches', 'patchesJson6902']),
    ({ folder, item }) => joinPath(folder, stringAt(item, ['path']) ?? ''),
  );
  const isForConfigMaps = (file: string) =>
    uses.get(file)?.every(({ item }) => stringAt(item, ['target', 'kind']) === 'ConfigMap');
  return new Set([...uses.keys()].filter(isForConfigMaps));
}
