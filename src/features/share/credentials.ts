// Passwords, tokens and keys that are written outside a Secret, as in an env entry.
import { stringAt } from '../../core/base/json.ts';
import type { Range, Splice } from '../../core/base/text.ts';
import { doubleQuoted } from '../../core/yaml/edit/spell.ts';
import { keyRange, type ScalarNode, unalias, type YamlNode } from '../../core/yaml/node.ts';
import { emptied, type Omission, writtenValue } from './omission.ts';
import { redact } from './redact.ts';
import { announcesCredential, isStandIn } from './telling.ts';
import { walk } from './walk.ts';

/** In an env entry, the name that tells is beside the value. */
const nameOf = (key: string, map: YamlNode) =>
  (key === 'value' && stringAt(map.value, ['name'])) || key;

/** The values directly inside a node, each with the name that says what it is, if it has one. */
function namedChildren(node: YamlNode): [name: string, child: YamlNode][] {
  if (node.kind === 'list') {
    const flagBefore = (index: number) =>
      /^--?[\w-]+$/.exec(stringAt(node.value, [index - 1]) ?? '');
    const isFlag = (index: number) => stringAt(node.value, [index])?.startsWith('-');
    return node.items.map((item, at) => [(!isFlag(at) && flagBefore(at)?.[0]) || '', item]);
  }
  if (node.kind !== 'map') return [];
  // An ExternalSecret's `secretKey` is a name.
  const isReference = 'remoteRef' in node.value;
  return node.entries.map((entry) => [isReference ? '' : nameOf(entry.name, node), entry.node]);
}

function isCredential(name: string, { value, properties }: ScalarNode): boolean {
  if (!announcesCredential(name, String(value))) return false;
  const isMisread = properties !== undefined && !properties.anchor?.isUsed;
  return isMisread || !isStandIn(String(value));
}

/** Unquoted, a password such as `{abc}` reads as a map with that key, and so does `{password:abc}`. */
function misreadKeys(name: string, node: YamlNode): Range[] {
  if (node.kind !== 'map' || node.style !== 'flow') return [];
  const holdsCredential = (key: string) => {
    const [, joined, value = key] = /^([\w.-]+)[:=](.+)/s.exec(key) ?? [];
    return announcesCredential(joined ? nameOf(joined, node) : name, value) && !isStandIn(value);
  };
  return node.entries
    .filter((entry) => entry.colon < 0 && holdsCredential(entry.name))
    .map(keyRange);
}

function redactedInside(node: ScalarNode, text: string): Splice[] {
  const { start, end, value, style } = node;
  if (typeof value !== 'string') return [];
  const redacted = redact(value);
  if (redacted === value) return [];
  if (node.properties?.tag === '!!binary') return writtenValue(node).map(emptied);
  const written = text.slice(start, end);
  const isVerbatim = style === 'literal' || written === value;
  return [{ start, end, text: isVerbatim ? redact(written) : doubleQuoted(redacted) }];
}

/** A value with a telling name is emptied. In a longer text, only the credential goes. */
export function credentialsIn(root: YamlNode, text: string): Omission[] {
  const kind = stringAt(root.value, ['kind']);
  // Its descriptions and examples speak of passwords, and hold none.
  if (kind === 'CustomResourceDefinition') return [];
  const owner = [kind, stringAt(root.value, ['metadata', 'name'])].join(' ').trim();
  const found = new Map<YamlNode, Omission>();
  const note = (node: YamlNode, what: string, splices: Splice[]) => {
    if (splices.length > 0)
      found.set(node, { what: owner ? `${what} in ${owner}` : what, splices });
  };

  walk(root, (parent) => {
    for (const [name, child] of namedChildren(parent)) {
      const node = unalias(child);
      // A header has a list of values, and a password such as `[abc]` reads as one.
      for (const value of node.kind === 'list' ? node.items.map(unalias) : [node]) {
        if (value.kind !== 'scalar')
          note(value, name || 'An item', misreadKeys(name, value).map(emptied));
        else if (isCredential(name, value)) note(value, name, writtenValue(value).map(emptied));
      }
      if (node.kind === 'scalar' && !found.has(node))
        note(node, `Part of ${/^\w/.test(name) ? name : 'a list'}`, redactedInside(node, text));
    }
  });
  return [...found.values()];
}
