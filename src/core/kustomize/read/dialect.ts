import { type Json, type JsonObject, mapOf, setOwn } from '../../base/json.ts';
import { type Path, samePath } from '../../base/path.ts';
import type { Range } from '../../base/text.ts';
import { quoted } from '../../base/wording.ts';
import { type Entry, keyRange, type MapNode, mergeSources } from '../../yaml/node.ts';
import type { Scalar, YamlNode } from '../../yaml/node.ts';
import type { Root } from '../../yaml/parse/piece.ts';
import { resolvePlain } from '../../yaml/parse/resolve.ts';
import { FORM } from '../../yaml/parse/tape.ts';
import { timestampOf } from '../../yaml/timestamp.ts';

// kustomize reads manifests with go-yaml v3, and kubectl with v2. These are the differences.

/** A key that kustomize reads, but cannot write out again. */
export interface KeyFlaw {
  path: Path;
  range: Range;
  message: string;
  repeated: boolean;
}

/** What an unquoted scalar stands for: `yes` and `on` are text. */
export function resolveScalar(text: string): Scalar {
  const value = resolvePlain(text);
  if (typeof value === 'boolean') return /^(?:true|false)$/i.test(text) ? value : text;
  return typeof value === 'string' ? (timestampOf(text) ?? text) : value;
}

/** Text that go-yaml would not write as a block. */
// oxlint-disable-next-line no-control-regex
const NOT_FOLDABLE = / \n| $|[\0-\x08\v-\x1f\x7f-\x9f\ud800-\udfff\ufeff]/;

/**
 * What becomes of a `>` block when kustomize writes it and reads it again. go-yaml decides by the
 * first line whether to double each line break, where it should look at the next line.
 */
export function refolded(text: string): string {
  if (!/\n[ \t\n]|^[ \t]/.test(text) || NOT_FOLDABLE.test(text)) return text;
  if (!/^\n*[ \t]/.test(text))
    return text.replace(/^[^ \t\n].*\n(?=\n*[ \t]|\n+(?![^]))/gm, '$&\n');
  return text.replace(/(?<=^[^ \t\n].*)\n(\n*)(?=[^ \t\n])/gm, (_all, more: string) => more || ' ');
}

function readsAlike({ tape }: Root, text: string): boolean {
  if (tape.overwritten || tape.resolvedKeys) return false;
  let hasFlow = false;
  for (let id = 0; id < tape.size; id++) {
    const value = tape.value(id);
    if (typeof value === 'string') {
      const form = tape.form(id);
      if (form === FORM.plain && value.charCodeAt(4) === 0x2d && timestampOf(value)) return false;
      if (form === FORM.folded && refolded(value) !== value) return false;
    } else if (typeof value === 'boolean') {
      if (!'tTfF'.includes(text.charAt(tape.start(id)))) return false;
    } else if (value !== null) hasFlow ||= tape.form(id) === FORM.flowMap;
    else if (hasFlow && tape.start(id) === tape.end(id)) return false;
  }
  return true;
}

const isAnnotations = (path: Path) => samePath(path, ['metadata', 'annotations']);

class Rereader {
  readonly flaws: KeyFlaw[] = [];
  private readonly text: string;
  private readonly known = new Map<YamlNode, Json>();

  constructor(text: string) {
    this.text = text;
  }

  read(node: YamlNode, path: Path): Json {
    if (node.kind === 'alias') return this.known.get(node.target) ?? this.read(node.target, path);
    let value = node.value;
    if (node.kind === 'map') value = this.map(node, path);
    else if (node.kind === 'list')
      value = node.items.map((item, index) => this.read(item, [...path, index]));
    else if (node.style === 'plain' && !node.properties?.tag)
      value = typeof value === 'string' ? (timestampOf(value) ?? value) : this.plain(node);
    else if (
      node.style === 'folded' &&
      typeof value === 'string' &&
      !isAnnotations(path.slice(0, -1))
    )
      value = refolded(value);
    if (node.properties?.anchor) this.known.set(node, value);
    return value;
  }

  private plain({ start, end }: Range): Scalar {
    return resolveScalar(this.text.slice(start, end));
  }

  private nameOf(entry: Entry, path: Path): string {
    const range = keyRange(entry);
    const written = this.text.slice(range.start, range.end);
    if (entry.start < entry.keyStart || typeof resolvePlain(written) === 'string')
      return entry.name;
    if (typeof this.plain(range) !== 'string') {
      const message = `kustomize cannot write a key that is not text. Put ${written} in quotes.`;
      this.flaws.push({ path: [...path, written], range, message, repeated: false });
    }
    return written;
  }

  /** A map's own keys win over those that `<<` brings in, wherever it stands. */
  private map({ entries, style }: MapNode, path: Path): JsonObject {
    const map: JsonObject = {};
    for (const source of entries.filter(({ merge }) => merge).flatMap(mergeSources))
      for (const [key, value] of Object.entries(mapOf(this.read(source, path))))
        setOwn(map, key, value);
    const seen = new Set<string>();
    for (const entry of entries.filter(({ merge }) => !merge)) {
      const name = this.nameOf(entry, path);
      const here = [...path, name];
      if (seen.has(name)) {
        const message = `The key ${quoted(name)} is written twice, which kustomize refuses. Remove one.`;
        this.flaws.push({ path: here, range: keyRange(entry), message, repeated: true });
        // Only annotations are read to the end; any other look-up stops at the first.
        if (!isAnnotations(path)) continue;
      }
      seen.add(name);
      const isBlank = style !== 'block' && entry.node.start === entry.node.end;
      setOwn(map, name, isBlank ? '' : this.read(entry.node, here));
    }
    return map;
  }
}

/** A document's value as kustomize reads it. Mostly that is the very value that kubectl reads. */
export function manifestValue(root: Root, text: string): { value: Json; flaws: KeyFlaw[] } {
  if (readsAlike(root, text)) return { value: root.node.value, flaws: [] };
  const reader = new Rereader(text);
  return { value: reader.read(root.node, []), flaws: reader.flaws };
}
