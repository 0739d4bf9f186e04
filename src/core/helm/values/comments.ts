import type { Path } from '../../base/path.ts';
import { lineEnd, lineStart } from '../../yaml/lines.ts';
import { nodeAt } from '../../yaml/locate.ts';
import type { YamlNode } from '../../yaml/node.ts';

/** What helm-docs and Bitnami's generator put before a description. */
const MARKER = /^(?:--|@param \S+(?: \[[^\]]*\])?) +/;

/** The comment lines right above a key, at its own indentation, and the comment after it on its line. */
export function commentAt(text: string, root: YamlNode, path: Path): string {
  const { node, key } = nodeAt(root, path) ?? {};
  if (!node || !key) return '';
  const margin = `${text.slice(lineStart(text, key.start), key.start)}#`;
  const lines: string[] = [];
  for (let end = lineStart(text, key.start) - 1; end > 0; end = lineStart(text, end) - 1) {
    const line = text.slice(lineStart(text, end), end);
    if (!line.startsWith(margin)) break;
    lines.unshift(line);
  }
  const from =
    node.kind === 'scalar' || node.style === 'flow' ? Math.max(node.end, key.end) : key.end;
  const after = /#.*/.exec(text.slice(from, lineEnd(text, from))) ?? [];
  const bare = [...lines, ...after].map((line) => line.trim().replace(/^#+ ?/, ''));
  // What stands above the last marker is about other keys.
  const marked = bare.slice(
    Math.max(
      bare.findLastIndex((line) => MARKER.test(line)),
      0,
    ),
  );
  return marked
    .filter((line) => !/^@(?!param)/.test(line))
    .join('\n')
    .replace(MARKER, '')
    .trim();
}
