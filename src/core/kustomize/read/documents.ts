import { orThrown } from '../../base/errors.ts';
import { isEmpty, isObject, type Json, stringOf } from '../../base/json.ts';
import { checkDocumentCount } from '../../base/limits.ts';
import { type Range, shift } from '../../base/text.ts';
import { isBinary } from '../../render/file-bytes.ts';
import type { FileRange, FileTree, SourceFile } from '../../render/tree.ts';
import { explain } from '../../yaml/explain.ts';
import { parsePiece, type Root } from '../../yaml/parse/piece.ts';
import { Unreadable } from '../../yaml/parse/reader.ts';
import { isOnlyMarkers, splitDocuments } from '../../yaml/split.ts';
import { fail } from '../build/fault.ts';
import { rangeInString, type SourceDocument, Spot } from '../trace/spot.ts';
import { child, descend, items, type Traced } from '../trace/traced.ts';
import { type KeyFlaw, manifestValue } from './dialect.ts';

/** YAML in a file, or in a string of another document. */
export interface YamlText {
  name: string;
  text: string;
  host?: Spot;
}

interface Parsed {
  text: string;
  root: Root | Unreadable | undefined;
  manifest?: ReturnType<typeof manifestValue>;
}

/** An object in a file, before it is known what it is for. */
export interface Manifest {
  body: Traced;
  flaws: readonly (KeyFlaw & { at: FileRange })[];
}

/** Whether an item that may be a path is YAML itself. */
export const isInline = ({ value }: Traced) => /^$|\n|^\{|: /.test(stringOf(value));

export const inlineYaml = ({ value, by }: Traced): YamlText => ({
  name: by.document.file,
  text: stringOf(value),
  host: by,
});

const placeIn = ({ name, host }: YamlText, range: Range): FileRange =>
  host ? rangeInString(host, range) : { file: name, range };

function parse(text: string): Parsed {
  const isBlank = text.length < 200 && isOnlyMarkers(text);
  return {
    text,
    root: isBlank ? undefined : orThrown(Unreadable, () => parsePiece(text, 'http')[0]),
  };
}

/** Matches `inlineAnyEmbeddedLists`, which puts a List's items after the file's other objects. */
function withoutLists(documents: Manifest[]): Manifest[] {
  const objects: Manifest[] = [];
  for (const manifest of documents) {
    const { body, flaws } = manifest;
    if (isEmpty(body.value)) continue;
    const kind = child(body, 'kind');
    if (!isObject(body.value))
      fail(body.by, 'Expected an object, with keys such as "apiVersion: v1" and "kind: Pod".');
    if (isEmpty(kind.value) || kind.value === '') fail(kind.by, 'This object needs a kind.');
    const list = child(body, 'items');
    if (!stringOf(kind.value).endsWith('List')) {
      const name = descend(body, ['metadata', 'name']);
      if (isEmpty(name.value) || name.value === '' || typeof name.value === 'object')
        fail(name.by, 'kustomize needs a metadata.name on every object and patch. Add one.');
      objects.push(manifest);
    } else if (list.value === undefined) objects.push(manifest);
    else if (Array.isArray(list.value))
      for (const item of items(list)) documents.push({ body: item, flaws });
    else if (list.value !== null) fail(list.by, 'The items of a List must be a list.');
  }
  return objects;
}

/** Reads YAML, and after an edit to a file only the documents that changed. */
export class DocumentReader {
  private readonly files = new Map<string, { file: SourceFile; pieces: [Range, Parsed][] }>();

  /** The first document, read as kubectl would: a kustomization, a JSON patch or a configuration. */
  settings(yaml: YamlText, role: string, owner: string): Traced | undefined {
    for (const [range, parsed] of this.pieces(yaml)) {
      const document = this.documentOf(yaml, range, parsed);
      const value: Json = document?.node.value ?? null;
      if (document && value !== null)
        return { value, by: new Spot(document, role, owner), spelling: 'usual' };
      if (parsed.text.startsWith('---')) break;
    }
    return undefined;
  }

  /** Matches `RNodesFromBytes`. */
  manifests(yaml: YamlText, role: string, owner: string): Manifest[] {
    const documents = this.pieces(yaml).flatMap(([range, parsed]): Manifest[] => {
      const document = this.documentOf(yaml, range, parsed);
      if (!document || !parsed.root || parsed.root instanceof Unreadable) return [];
      const { value, flaws } = (parsed.manifest ??= manifestValue(parsed.root, parsed.text));
      return [
        {
          body: { value, by: new Spot(document, role, owner) },
          flaws: flaws.map((flaw) => ({
            ...flaw,
            at: placeIn(yaml, shift(flaw.range, range.start)),
          })),
        },
      ];
    });
    return withoutLists(documents);
  }

  /** Forgets the files that are gone, and says whether there were any. */
  keepOnly(tree: FileTree): boolean {
    const gone = [...this.files.keys()].filter((name) => !tree.read(name));
    for (const name of gone) this.files.delete(name);
    return gone.length > 0;
  }

  private documentOf(
    yaml: YamlText,
    { start }: Range,
    { text, root }: Parsed,
  ): SourceDocument | undefined {
    if (!(root instanceof Unreadable))
      return root && { file: yaml.name, start, text, node: root.node, host: yaml.host };
    const { message, reason, range = root.range } = explain(text, root);
    return fail(placeIn(yaml, shift(range, start)), message.replaceAll('kubectl', 'kustomize'), {
      reason,
    });
  }

  private pieces(yaml: YamlText): [Range, Parsed][] {
    const known = yaml.host ? undefined : this.files.get(yaml.name);
    if (known?.file === yaml) return known.pieces;
    if (isBinary(yaml))
      fail(placeIn(yaml, { start: 0, end: 0 }), 'This file is not UTF-8 text. Save it as UTF-8.');
    const earlier = new Map(known?.pieces.map(([, parsed]) => [parsed.text, parsed]));
    const ranges = splitDocuments(yaml.text);
    checkDocumentCount(ranges.length);
    const pieces = ranges.map((range): [Range, Parsed] => {
      const text = yaml.text.slice(range.start, range.end);
      return [range, earlier.get(text) ?? parse(text)];
    });
    if (!yaml.host) this.files.set(yaml.name, { file: yaml, pieces });
    return pieces;
  }
}
