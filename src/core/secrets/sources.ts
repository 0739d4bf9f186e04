// Files that go into a Secret as they are.
import { groupBy } from '../base/collections.ts';
import { itemsAt, stringAt } from '../base/json.ts';
import { classify } from '../files/classify.ts';
import { documentsIn } from '../files/recognise.ts';
import { baseNameOf, folderOf, joinPath } from '../render/paths.ts';
import type { SourceFile } from '../render/tree.ts';
import { isTellingName } from './names.ts';
import { COMMENT, omit, type Omission } from './omission.ts';
import { isNoValue, isSafeKey } from './secret-parts.ts';

const KEY_FILE = /\.(?:key|p12|pfx|jks)$|^(?:id_(?:rsa|ecdsa|ed25519)|\.pgpass|\.netrc)$/;
/** Base64 with its padding is no `KEY=`. */
const ENV_LINE =
  /^[ \t\uFEFF]*(?:(?<comment>#.*)|(?<key>[\w.-]+)=(?!=*$)(?<value>.*)|[A-Z_]+=$|(?<other>\S.*))/gm;

/** Such as `tls.key` or `db-password.txt`, whether or not anything names it. */
export function isNamedLikeSecret(name: string): boolean {
  const base = baseNameOf(name);
  const stem = base.replace(/\.(?:txt|env)$/, '');
  return KEY_FILE.test(base) || (!/.\.[a-z]{2,4}$/.test(stem) && isTellingName(stem.toUpperCase()));
}

export const omitFile = ({ text }: SourceFile, what: string): Omission[] =>
  isNoValue(text.trim()) ? [] : [omit({ start: 0, end: text.length }, what)];

/** An env file keeps its keys, so that the Secret does. Any other source goes whole. */
export function omissionsInSource(file: SourceFile): Omission[] {
  const lines = [...file.text.matchAll(ENV_LINE)];
  const isEnvFile = lines.every(
    ({ groups: { key, other } = {} }) => !other && (!key || isSafeKey(key)),
  );
  if (!isEnvFile) return omitFile(file, 'A file that a Secret is made from');
  return lines.flatMap(({ index, 0: line, groups: { comment = '#', key, value = '' } = {} }) => {
    const last = ({ length }: string) => ({
      start: index + line.length - length,
      end: index + line.length,
    });
    if (comment !== '#') return [omit(last(comment), COMMENT, '#')];
    return key && !isNoValue(value) ? [omit(last(value), key)] : [];
  });
}

/** The patch files that kustomizations aim at ConfigMaps, and at nothing else. */
export function configMapPatches(files: readonly SourceFile[]): Set<string> {
  const kustomizations = files.filter(
    ({ name }) => classify(files).get(name)?.role === 'kustomization',
  );
  const uses = kustomizations.flatMap(({ name, text }) =>
    [...documentsIn(text)]
      .flatMap((fields) => [
        ...itemsAt(fields, ['patches']),
        ...itemsAt(fields, ['patchesJson6902']),
      ])
      .map((patch) => ({
        file: joinPath(folderOf(name), stringAt(patch, ['path']) ?? ''),
        kind: stringAt(patch, ['target', 'kind']),
      })),
  );
  const byFile = [...groupBy(uses, ({ file }) => file)];
  return new Set(
    byFile.filter(([, all]) => all.every(({ kind }) => kind === 'ConfigMap')).map(([file]) => file),
  );
}
