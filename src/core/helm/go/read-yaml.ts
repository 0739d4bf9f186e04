import type { YamlNode } from '../../yaml/node.ts';
import { parsePiece } from '../../yaml/parse/piece.ts';
import { Unreadable } from '../../yaml/parse/reader.ts';

/** kubectl refuses a value on the line of a `---`, and Helm does not. */
const OPENING_MARK = /^---(?=[ \t]+[^\s#])/;

/** The first document of a text, as `yaml.Unmarshal` reads it. Throws `Unreadable`. */
export function readYaml(text: string): YamlNode {
  const [root] = parsePiece(text.replace(OPENING_MARK, '   '), 'http');
  if (!root) throw new Unreadable('Expected YAML.', { start: 0, end: 1 });
  return root.node;
}
