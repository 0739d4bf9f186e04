import type { Intent } from '../base/intent.ts';
import { deepEqual, isEmpty, type Json, type JsonObject } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import { applySplices, type Splice } from '../base/text.ts';
import { Editor, type KeyOrder } from './edit/apply.ts';
import { type Draft, draftOf, draftOfNode, valueOf } from './edit/draft.ts';
import { earlierSpellings, earlierStub } from './edit/earlier.ts';
import { styleOf } from './edit/layout.ts';
import { type Refusal, Refused } from './edit/refusal.ts';
import { rescueComments } from './edit/rescue.ts';
import { Rewriter } from './edit/rewrite.ts';
import { settleAliases, type Sharing } from './edit/sharing.ts';
import { spliceBetween, tidy } from './edit/tidy.ts';
import { ENCRYPTED_REASON, isEncrypted } from './encrypted.ts';
import type { YamlNode } from './node.ts';
import { parsePiece, type Root } from './parse/piece.ts';
import { orUnreadable } from './parse/reader.ts';
import { objectsOf } from './read.ts';

export { diffIntents } from './diff.ts';
export type { KeyOrder, Refusal, Sharing };

type Parser = (text: string) => Root[];

/** As an `item`: the document itself, even if it is a List. */
export const WHOLE_DOCUMENT = -1;

export interface EditOptions {
  /** What to do where an alias, a `<<` or an anchor in use is in the way. Unset, the edit is refused. */
  shared?: Sharing;
  /** Where new keys go. Unset, they go last. */
  order?: KeyOrder;
  /**
   * The document's text before the current run of edits, with nothing typed into it since. With it,
   * taking a change back restores even what the text no longer shows, such as a removed comment.
   */
  earlier?: string;
  /** A top-level key. Comments that the edit would remove are written above it instead. */
  rescueAbove?: string;
  /** Stands in for `parsePiece`, for a caller that keeps recent results. */
  parser?: Parser;
}

/** The splices are in order, and count in the text as given. */
export type EditResult =
  | { splices: Splice[]; refused?: undefined }
  | { splices?: undefined; refused: Refusal };

/** A document's top-level values (several in a JSON stream), and the one that holds an object. */
interface Parsed {
  roots: YamlNode[];
  root: YamlNode;
  /** From `root` to the object. */
  path: Path;
  object: YamlNode;
}

function rootsOf(text: string, parser: Parser): YamlNode[] {
  return parser(text).flatMap(({ node }) => (node.value === null ? [] : node));
}

function parse(text: string, item: number, parser: Parser): Parsed | undefined {
  return orUnreadable(() => {
    const roots = rootsOf(text, parser);
    const only = roots.length === 1 ? roots[0] : undefined;
    if (item === WHOLE_DOCUMENT) return only && { roots, root: only, path: [], object: only };
    const places = roots.flatMap((root) =>
      objectsOf(root).map(({ node, listed }, index) => ({
        root,
        path: listed ? ['items', index] : [],
        object: node,
      })),
    );
    const place = places[item];
    return place && { roots, ...place };
  });
}

/** A parent that was `{}` or left out before we filled it is not ours to prune. */
function applyAll(editor: Editor, intents: readonly Intent[], earlier: Parsed | undefined): void {
  for (const intent of intents) {
    const stub = earlier && editor.find(intent.path) && earlierStub(earlier.object, intent);
    if (!stub || intent.op !== 'remove') {
      editor.apply(intent);
      continue;
    }
    const keep = intent.keep === undefined ? undefined : Math.max(intent.keep, stub.path.length);
    editor.apply({ ...intent, keep });
    const left = stub.isNull ? editor.find(stub.path) : undefined;
    if (left && isEmpty(valueOf(left))) editor.apply({ op: 'set', path: stub.path, value: null });
  }
}

function edit(
  text: string,
  item: number,
  intents: readonly Intent[],
  options: EditOptions,
): Splice[] {
  const { parser = parsePiece } = options;
  const parsed = parse(text, item, parser);
  if (!parsed) throw new Refused('unreadable', 'Correct the YAML before changing it here.');
  if (isEncrypted(parsed.root.value)) throw new Refused('unsafe', ENCRYPTED_REASON);
  const earlierText = options.earlier ?? '';
  const earlier =
    earlierText === text ? parsed : earlierText ? parse(earlierText, item, parser) : undefined;

  const root = draftOfNode(parsed.root, options.shared === 'edit' ? new Map() : undefined);
  const object: Draft = new Editor(root).find(parsed.path) ?? root;
  const path = intents[0]?.path ?? [];
  if (parsed.path.length > 0 && object.node !== parsed.object && options.shared !== 'edit') {
    throw new Refused('unsafe', 'The items of this List are an alias. Change them in the YAML.');
  }
  applyAll(new Editor(object, options.shared, options.order), intents, earlier);
  settleAliases(root, options.shared, path);

  const intended = parsed.roots.map((node) => (node === parsed.root ? valueOf(root) : node.value));
  const isIntended = (roots: YamlNode[] | undefined) =>
    deepEqual(
      roots?.map((node) => node.value),
      intended,
    );
  if (isIntended(parsed.roots)) return [];
  if (isIntended(earlier?.roots)) return [spliceBetween(text, earlierText)];

  const style = styleOf(text, parsed.root);
  const spellings = earlier ? earlierSpellings(earlierText, earlier.object, object) : new Map();
  // A block scalar can swallow the comments or empty lines after it, or need a final line break.
  for (const cautious of [false, true]) {
    const changes = new Rewriter(text, root, { ...style, cautious }, spellings).splices();
    if (cautious && !text.endsWith('\n'))
      changes.push({ start: text.length, end: text.length, text: '\n' });
    const splices = tidy(text, changes);
    if (isIntended(orUnreadable(() => rootsOf(applySplices(text, splices), parser))))
      return splices;
  }
  throw new Refused(
    'unsafe',
    'This change cannot be made without harming the text around it. Make it in the YAML.',
    path,
  );
}

function withCommentsRescued(
  text: string,
  item: number,
  splices: Splice[],
  { rescueAbove, parser = parsePiece }: EditOptions,
): Splice[] {
  const edited = applySplices(text, splices);
  const { roots = [], object } = parse(edited, item, parser) ?? {};
  if (object?.kind !== 'map') return splices;
  const entry = object.entries.find(({ name }) => name === rescueAbove) ?? object.entries.at(-1);
  const before = { text, roots: rootsOf(text, parser) };
  const rescue = rescueComments(before, { text: edited, roots }, entry?.start ?? object.start);
  const rescued = applySplices(edited, [rescue]);
  const isHarmless = deepEqual(parse(rescued, item, parser)?.object.value, object.value);
  return rescue.text && isHarmless ? [spliceBetween(text, rescued)] : splices;
}

/**
 * The smallest changes to one document's text that carry out `intents`, in order, on its object
 * number `item` (0 unless it is a List or a JSON stream). The result is read back before it is returned.
 */
export function editDocument(
  text: string,
  item: number,
  intents: readonly Intent[],
  options: EditOptions = {},
): EditResult {
  try {
    const splices = edit(text, item, intents, options);
    return {
      splices: options.rescueAbove ? withCommentsRescued(text, item, splices, options) : splices,
    };
  } catch (error) {
    if (error instanceof Refused) return { refused: error.refusal };
    throw error;
  }
}

/** A changed copy of a plain value. Throws if an intent does not fit its shape. */
export function applyIntents(
  value: JsonObject,
  intents: readonly Intent[],
  order?: KeyOrder,
): JsonObject;
export function applyIntents(value: Json, intents: readonly Intent[], order?: KeyOrder): Json;
export function applyIntents(value: Json, intents: readonly Intent[], order?: KeyOrder): Json {
  const draft = draftOf(value);
  applyAll(new Editor(draft, undefined, order), intents, undefined);
  return valueOf(draft);
}
