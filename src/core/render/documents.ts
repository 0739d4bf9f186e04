import { countWhile, groupBy, NOTHING } from '../base/collections.ts';
import type { Finding } from '../base/finding.ts';
import { checkDocumentCount, checkObjectCount } from '../base/limits.ts';
import { memoByObject } from '../base/memo.ts';
import { detached, type Range } from '../base/text.ts';
import { type Identity, identityOf } from '../schema/identity.ts';
import { type Client, parsePiece, type Root } from '../yaml/parse/piece.ts';
import { readDocument, type ReadObject } from '../yaml/read.ts';
import { splitDocuments } from '../yaml/split.ts';
import type { SourceFile } from './tree.ts';

export const documentsOf = memoByObject((file: SourceFile): readonly Range[] =>
  splitDocuments(file.text),
);

/** The index of the last document that starts at or before `offset`. */
export function documentAt(file: SourceFile, offset: number): number {
  return Math.max(0, countWhile(documentsOf(file), ({ start }) => start <= offset) - 1);
}

/** One object of a YAML document, or what stands for it where the document cannot be read. */
export interface WrittenObject {
  /** The whole document, in which all offsets here count. */
  text: string;
  identity: Identity;
  read: ReadObject | undefined;
  hasAliases: boolean;
  /** What the reader had to say about it. */
  findings: readonly Finding[];
}

/** A document is read when its objects are first asked for. */
interface Document {
  text: string;
  objects?: readonly WrittenObject[];
}

/** The kind and name at the top of an unreadable document, so that it keeps its place in lists. */
function guessIdentity(text: string): Identity {
  const find = (line: RegExp) => line.exec(text)?.[1] ?? '';
  return {
    apiVersion: find(/^apiVersion: +["']?([\w./-]+)/m),
    kind: find(/^kind: +["']?(\w+)/m),
    name: find(/^[ \t]{1,4}name: +["']?([\w.:-]+)/m),
    namespace: '',
  };
}

function readObjects(text: string, client?: Client, parser?: typeof parsePiece): WrittenObject[] {
  const { objects, roots, findings } = readDocument(text, client, parser);
  if (objects.length === 0 && findings.length > 0)
    return [{ text, identity: guessIdentity(text), read: undefined, hasAliases: false, findings }];
  checkObjectCount(objects.length);
  const hasAliases = roots.some(({ tape }) => tape.hasAliases);
  const holderOf = ({ range }: Finding) =>
    Math.max(countWhile(objects, ({ node }) => node.start <= (range?.start ?? 0)) - 1, 0);
  const byHolder = findings.length > 0 ? groupBy(findings, holderOf) : undefined;
  return objects.map((read, item) => ({
    text,
    identity: identityOf(read.value),
    read,
    hasAliases,
    findings: byHolder?.get(item) ?? NOTHING,
  }));
}

/** Takes over each earlier document whose text is still there, once. An edit leaves most in their order. */
function carryOver(earlier: readonly Document[], texts: readonly string[]): Document[] {
  const most = Math.min(earlier.length, texts.length);
  let [front, back] = [0, 0];
  while (front < most && earlier[front]?.text === texts[front]) front++;
  while (front + back < most && earlier.at(-1 - back)?.text === texts.at(-1 - back)) back++;
  const moved = new Map(earlier.slice(front, earlier.length - back).map((old) => [old.text, old]));
  const changed = texts.slice(front, texts.length - back).map((text) => {
    const found = moved.size > 0 ? moved.get(text) : undefined;
    if (found) moved.delete(text);
    // A slice keeps its whole revision of the file alive, which only the first one may do.
    return found ?? { text: earlier.length > 0 ? detached(text) : text };
  });
  return earlier.slice(0, front).concat(changed, earlier.slice(earlier.length - back));
}

/** A keystroke in a form needs the text before the run of edits, before the typing, and after it. */
const EDITS_KEPT = 4;

/** Reads each YAML document once, however its file changes around it. */
export class DocumentCache {
  readonly #client: Client | undefined;
  readonly #latest = new Map<string, { file: SourceFile; documents: Document[] }>();
  #edited: { text: string; roots: Root[] }[] = [];

  constructor(client?: Client) {
    this.#client = client;
  }

  /** The parser for an edit. What it tries out is not parsed again once it is in the file. */
  readonly parseEdited = (text: string): Root[] => {
    const parsed = { text, roots: this.#parse(text) };
    this.#edited = [parsed, ...this.#edited.filter((one) => one.text !== text)];
    this.#edited.length = Math.min(this.#edited.length, EDITS_KEPT);
    return parsed.roots;
  };

  readonly #parse = (text: string): Root[] =>
    this.#edited.find((one) => one.text === text)?.roots ?? parsePiece(text, this.#client);

  objectsIn(file: SourceFile, index: number): readonly WrittenObject[] {
    let latest = this.#latest.get(file.name);
    if (latest?.file !== file) {
      const ranges = documentsOf(file);
      checkDocumentCount(ranges.length);
      const texts = ranges.map(({ start, end }) => file.text.slice(start, end));
      latest = { file, documents: carryOver(latest?.documents ?? [], texts) };
      this.#latest.set(file.name, latest);
    }
    const document = latest.documents[index];
    if (!document) return NOTHING;
    return (document.objects ??= readObjects(document.text, this.#client, this.#parse));
  }

  keepOnly(isKept: (name: string) => unknown): void {
    for (const name of this.#latest.keys()) if (!isKept(name)) this.#latest.delete(name);
  }
}
