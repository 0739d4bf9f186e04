import { stringOf } from '../../base/json.ts';
import type { Key, Path } from '../../base/path.ts';
import { type Range, shift } from '../../base/text.ts';
import type { RenderedObject } from '../../render/renderer.ts';
import type { FileRange } from '../../render/tree.ts';
import { rangeInScalar } from '../../yaml/literal-block.ts';
import { locate, nodeAt } from '../../yaml/locate.ts';
import type { YamlNode } from '../../yaml/node.ts';

/** One YAML document of a file, or of a string that holds YAML, such as an inline patch. */
export interface SourceDocument {
  file: string;
  /** Where `text` begins in the file, or in the string. */
  start: number;
  text: string;
  node: YamlNode;
  /** The string that holds it. */
  host?: Spot;
  /** For what another renderer made, which alone knows where it came from. */
  rendered?: RenderedObject;
}

/** A path in a document. Its range is worked out only when it is asked for. */
export class Spot {
  readonly document: SourceDocument;
  /** What the place is, in a word: `base`, `patch`, `images`. */
  readonly role: string;
  /** The folder of the kustomization that read the document. */
  readonly owner: string;
  readonly parent: Spot | undefined;
  private readonly key: Key;

  constructor(document: SourceDocument, role: string, owner: string, parent?: Spot, key: Key = '') {
    this.document = document;
    this.role = role;
    this.owner = owner;
    this.parent = parent;
    this.key = key;
  }

  /** A field of a kustomization is known by its own name. */
  at(key: Key): Spot {
    return new Spot(this.document, this.role || String(key), this.owner, this, key);
  }

  get path(): Path {
    return this.parent ? [...this.parent.path, this.key] : [];
  }

  get node(): YamlNode | undefined {
    return nodeAt(this.document.node, this.path)?.node;
  }

  /** All of the value, where `range` marks only its head. */
  get whole(): FileRange {
    const { file, start, text, host, rendered } = this.document;
    if (host || rendered) return rendered?.home ?? this.range();
    const { start: from, end } = (this.parent && this.node) || { start: 0, end: text.length };
    return { file, range: { start: start + from, end: start + end } };
  }

  range(onKey = false): FileRange {
    const { file, start, node, host, rendered } = this.document;
    const [writer] = rendered?.locate(this.path, onKey) ?? [];
    if (writer) return writer;
    const range = shift(locate(node, this.path, onKey), start);
    return host ? rangeInString(host, range) : { file, range };
  }
}

/** A stretch of a file that is not YAML, as a document of one scalar. */
export function spotOfText(
  document: Omit<SourceDocument, 'node' | 'start'>,
  { start, end }: Range,
  role: string,
  owner: string,
): Spot {
  const node = {
    kind: 'scalar',
    style: 'plain',
    value: null,
    properties: undefined,
    start,
    end,
  } as const;
  return new Spot({ ...document, start: 0, node }, role, owner);
}

/** Where a range in the value of a string is in its file, as nearly as can be told. */
export function rangeInString(host: Spot, range: Range): FileRange {
  const { node, document } = host;
  if (node?.style !== 'literal' || document.host) return host.range();
  const inDocument = rangeInScalar(document.text, node, stringOf(node.value), range);
  return { file: document.file, range: shift(inDocument, document.start) };
}
