// A file that may hold a Secret shares no comment, and nothing but whole objects.
import { stringAt } from '../base/json.ts';
import { applySplices, type Range, shift } from '../base/text.ts';
import { commentsIn } from '../yaml/comments.ts';
import { lineEnd, withLineEnds } from '../yaml/lines.ts';
import type { YamlNode } from '../yaml/node.ts';
import { parsePiece, type Root } from '../yaml/parse/piece.ts';
import { orUnreadable } from '../yaml/parse/reader.ts';
import { splitDocuments } from '../yaml/split.ts';
import { credentialsIn } from './in-text.ts';
import { type Background, type Found, ValueSearch } from './in-values.ts';
import { LEFT_OUT } from './left-out.ts';
import { COMMENT, disjoint, omit, type Omission, trimmed } from './omission.ts';
import { isSecretKind } from './secret.ts';
import { entriesOf, isAtMargin } from './walk.ts';

const SECRET_KIND = /\bkind\W+secret\b|\bstringData\W*:|\btype\W+Opaque\b/i;
const DATA_KEY = /(?:^|[\s"'{,#])(?:string)?data["']?\s*:/i;
const WRITTEN_KIND = /\bkind["']?: *["']?([A-Z]\w+)["']? *(?:[,}#\r\n]|$)/g;
const SECRET_ELSEWHERE = /secretGenerator|\bop\W*:[^]{0,200}\/(?:string)?data\b/i;
const LOOKS_LIKE_YAML = /^\s*[{[]|^[ -]*[\w"./-]+:(?:\s[^]*)?\n/m;
const NOTE = `# ${LEFT_OUT}: text that may hold Secret values`;

const mentionsSecretData = (text: string) =>
  (SECRET_KIND.test(text) && DATA_KEY.test(text)) || SECRET_ELSEWHERE.test(text);

/** For text that has not been read. A mangled or missing kind may have been `Secret`. */
function mayBeSecret(text: string, { isSettings }: Background = {}): boolean {
  if (SECRET_KIND.test(text) || SECRET_ELSEWHERE.test(text)) return true;
  const kinds = Array.from(text.matchAll(WRITTEN_KIND), ([, kind = '']) => kind);
  if (kinds.some(isSecretKind)) return true;
  const isCore = kinds.length === 0 || !/apiVersion\W+[\w.]+\//.test(text);
  return (
    !isSettings &&
    DATA_KEY.test(text) &&
    isCore &&
    !kinds.some((kind) => /^(?:ConfigMap|Pod)$/.test(kind))
  );
}

/** Rules out most files without reading them. */
export const mayHoldSecret = (file: string) =>
  splitDocuments(file).some(({ start, end }) => mayBeSecret(file.slice(start, end)));

function read(text: string): YamlNode[] | undefined {
  const isUnderstood = ({ node, ignored }: Root) =>
    (!ignored || /^\.\.\.\s*$/.test(text.slice(ignored.start))) &&
    (node.kind !== 'scalar' || (node.value === null && !node.properties));
  const roots = orUnreadable(() => parsePiece(text));
  return roots?.every(isUnderstood) ? roots.map(({ node }) => node) : undefined;
}

/** Whether this is an object from start to end, with no part of a Secret that has come adrift. */
function isWholeObject(node: YamlNode): boolean {
  const entries = entriesOf(node);
  if (entries.some((entry) => entry.name === 'kind' && isSecretKind(entry.node.value))) return true;
  const keys = entries.map(({ name }) => name);
  const kind = stringAt(node.value, ['kind']) ?? '';
  if (!/^[A-Z]\w+$/.test(kind) || new Set(keys).size < keys.length) return false;
  const items = entries.find(({ name }) => name === 'items')?.node;
  if (items?.kind !== 'list')
    return keys.includes('metadata') && (kind === 'ConfigMap' || !keys.includes('data'));
  const isList = keys.every((key) => /^(?:apiVersion|kind|metadata|items)$/.test(key));
  return isList && (kind === 'SecretList' || items.items.every(isWholeObject));
}

/** One piece of a file. Offsets in it count from its start. Its nodes are not kept, as a file may be large. */
interface Examined extends Found {
  start: number;
  text: string;
  /** `data` is any other YAML, such as a chart's values or a patch. */
  holds: 'nothing' | 'objects' | 'data' | 'unreadable';
  comments: Range[];
}

function holdingOf(roots: readonly YamlNode[], text: string): Examined['holds'] {
  if (roots.every(({ value }) => value === null)) return 'nothing';
  const isWhole = (root: YamlNode) =>
    (root.style !== 'block' || isAtMargin(root, text)) && isWholeObject(root);
  if (roots.every(isWhole)) return 'objects';
  const isList = (root: YamlNode) =>
    entriesOf(root).some(({ name, node }) => name === 'items' || node.value === 'List');
  return roots.some(isList) ? 'unreadable' : 'data';
}

function searchInside(text: string, background: Background): Found | undefined {
  const mentionsSecret = mentionsSecretData(text);
  if (!mentionsSecret && !LOOKS_LIKE_YAML.test(text.slice(0, 2000))) return undefined;
  const pieces = [...examine(text, background)];
  if (!mentionsSecret && pieces.some(({ holds }) => holds === 'unreadable')) return undefined;
  return { omissions: decide(pieces), holdsSecret: pieces.some(({ holdsSecret }) => holdsSecret) };
}

function examinePiece(
  text: string,
  background: Background,
  secretsOnly: boolean,
): Omit<Examined, 'start' | 'text'> {
  const roots = read(text);
  if (!roots) {
    const holdsSecret = mayBeSecret(text, background);
    return { holds: 'unreadable', holdsSecret, omissions: credentialsIn(text), comments: [] };
  }
  if (secretsOnly && !mayBeSecret(text))
    return { holds: holdingOf(roots, text), holdsSecret: false, omissions: [], comments: [] };
  const selectsConfigMaps =
    /selectors:/i.test(text) && text.includes('ConfigMap') && !text.includes('Secret');
  const setting = selectsConfigMaps ? { ...background, patchesConfigMap: true } : background;
  const search = new ValueSearch(text, searchInside);
  for (const root of roots) search.object(root, setting);
  const [omissions, comments] = [disjoint(search.omissions), commentsIn(text, roots)];
  const commented = comments.map(({ start, end }) => text.slice(start, end)).join('\n');
  // An alias may have lost its anchor.
  const survives = omissions.length === 0 || read(applySplices(text, omissions));
  const holds = survives ? holdingOf(roots, text) : 'unreadable';
  const holdsSecret = search.holdsSecret || mentionsSecretData(commented);
  return { holds, holdsSecret, omissions, comments };
}

/** `secretsOnly` saves searching the documents that are plainly no Secret. */
export function* examine(
  file: string,
  background: Background,
  secretsOnly = false,
): Generator<Examined> {
  for (const { start, end } of splitDocuments(file)) {
    const text = file.slice(start, end);
    yield { start, text, ...examinePiece(text, background, secretsOnly) };
  }
}

/**
 * Manifests that were pasted unindented into a value look like the file's own, and nothing shows
 * where they end. They leave the block empty, or give the Secret a second header.
 */
function spillsManifests({ text, holdsSecret }: Examined, next: Examined | undefined): boolean {
  if (!holdsSecret || !/^---\s/.test(next?.text ?? '')) return false;
  const headers = text.match(/^(?:apiVersion|kind):/gm) ?? [];
  return (
    /: [|>][+-]?\s*$/.test(text) ||
    (headers.length > 2 && /: [|>][+-]?[ \t\r]*\n(?: .*\r?\n)?(?:apiVersion|kind):/.test(text))
  );
}

function withoutPiece(text: string): Omission[] {
  const range = trimmed(text, { start: 0, end: text.length });
  const note = text.startsWith('---', range.start) ? `---\n${NOTE}` : NOTE;
  return [
    omit(range, 'Text beside a Secret that is not a readable object', withLineEnds(text)(note)),
  ];
}

/** People note the plain password beside the encoded one, and comment out old ones. */
function tellingComments({ text, comments, omissions }: Examined): Range[] {
  const lines = comments.map(({ start, end }) => ` ${text.slice(start + 1, end)}`);
  const found = credentialsIn(lines.join('\n')).reverse();
  const endsOfValueLines = new Set(omissions.map(({ end }) => lineEnd(text, end)));
  let offset = 0;
  return comments.filter(({ start, end }) => {
    while ((found.at(-1)?.end ?? Infinity) <= offset) found.pop();
    offset += end - start + 1;
    return endsOfValueLines.has(end) || (found.at(-1)?.start ?? Infinity) < offset;
  });
}

export function decide(pieces: readonly Examined[]): Omission[] {
  const holdsSecret = pieces.some((piece) => piece.holdsSecret);
  const spill = pieces.findIndex((piece, index) => spillsManifests(piece, pieces[index + 1]));
  const isOneDocument = pieces.filter(({ holds }) => holds !== 'nothing').length === 1;
  return pieces.flatMap((piece, index) => {
    const { text, holds } = piece;
    const isAdrift =
      holds === 'unreadable' ||
      (holds === 'data' && !isOneDocument) ||
      (holds !== 'nothing' && spill >= 0 && index > spill);
    const comments = (holdsSecret ? piece.comments : tellingComments(piece))
      .filter(({ start, end }) => text.slice(start, end) !== NOTE)
      .map((comment) => omit(comment, COMMENT, '#'));
    const omissions =
      holdsSecret && isAdrift ? withoutPiece(text) : disjoint([...piece.omissions, ...comments]);
    return omissions.map((omission) => shift(omission, piece.start));
  });
}
