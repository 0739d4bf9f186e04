import type { Intent } from '../../base/intent.ts';
import { isEmpty } from '../../base/json.ts';
import type { Key, Path } from '../../base/path.ts';
import { nodeAt } from '../locate.ts';
import type { YamlNode } from '../node.ts';
import type { Draft } from './draft.ts';
import { spellingOf } from './rewrite.ts';
import type { Spelling } from './spell.ts';

// A text cannot say whether its quotes or its `{}` are the author's or ours. An earlier text can.

/** For each changed scalar, how its place was written earlier. */
export function earlierSpellings(
  text: string,
  root: YamlNode,
  edited: Draft,
): Map<Draft, Spelling | undefined> {
  const spellings = new Map<Draft, Spelling | undefined>();
  const visit = (draft: Draft, node: YamlNode | undefined): void => {
    const isChanged = draft.kind === 'scalar' && (draft.replaced || !draft.node);
    if (isChanged && node) spellings.set(draft, spellingOf(text, node));
    // In a list that has grown or shrunk, an index no longer names the same item.
    if (node?.kind === 'list' && node.items.length !== draft.members.length) return;
    draft.members.forEach((member, index) => {
      if (node) visit(member.draft, childOf(node, draft.kind === 'list' ? index : member.name));
    });
  };
  visit(edited, root);
  return spellings;
}

function childOf(node: YamlNode | undefined, key: Key): YamlNode | undefined {
  if (typeof key === 'number') return node?.kind === 'list' ? node.items[key] : undefined;
  return node?.kind === 'map' ? node.find(key)?.entry.node : undefined;
}

/** The parent of what an intent removes, if earlier it was written with nothing in it. */
export function earlierStub(
  root: YamlNode,
  intent: Intent,
): { path: Path; isNull: boolean } | undefined {
  if (intent.op !== 'remove') return undefined;
  for (let depth = intent.path.length - 1; depth > 0; depth--) {
    const path = intent.path.slice(0, depth);
    const value = nodeAt(root, path)?.node.value;
    if (value !== undefined) return isEmpty(value) ? { path, isNull: value === null } : undefined;
  }
  return undefined;
}
