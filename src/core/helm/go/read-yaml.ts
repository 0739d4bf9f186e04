import type { YamlNode } from '../../yaml/node.ts';
import { parsePiece } from '../../yaml/parse/piece.ts';
import { Unreadable } from '../../yaml/parse/reader.ts';

/** kubectl has cut its files at each `---` before it reads them. Helm leaves that to YAML. */
const OPENING_MARK = /^(\ufeff?(?:[ \t]*(?:#.*)?\r?\n)*)---(?=\s|$)/;

/** The first document of a text, as `yaml.Unmarshal` reads it. Throws `Unreadable`. */
export function readYaml(text: string): YamlNode {
  const [root] = parsePiece(text.replace(OPENING_MARK, '$1   '), 'http');
  if (!root) throw new Unreadable('Expected YAML.', { start: 0, end: 1 });
  return root.node;
}
