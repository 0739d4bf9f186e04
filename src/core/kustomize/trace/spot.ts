import type { Key, Path } from '../../base/path.ts';
import { type Range, shift } from '../../base/text.ts';
import type { RenderedObject } from '../../render/renderer.ts';
import type { FileRange } from '../../render/tree.ts';
import { lineStart } from '../../yaml/lines.ts';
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

/** A literal block keeps its lines, so a range in its value can be found in the file. */
export function rangeInString(host: Spot, { start, end }: Range): FileRange {
  const { node, document } = host;
  if (node?.style !== 'literal' || typeof node.value !== 'string' || document.host)
    return host.range();
  const { value } = node;
  const source = document.text;
  const inFile = (offset: number) => {
    let line = source.indexOf('\n', node.start) + 1;
    const from = lineStart(value, offset);
    for (let at = 0; at < from; at = value.indexOf('\n', at) + 1)
      line = source.indexOf('\n', line) + 1;
    const indent = source.slice(line).search(/[^ ]|$/) - value.slice(from).search(/[^ ]|$/);
    return document.start + Math.min(line + indent + offset - from, node.end);
  };
  return { file: document.file, range: { start: inFile(start), end: inFile(end) } };
}
