import { stringAt } from '../../core/base/json.ts';
import type { Range } from '../../core/base/text.ts';
import { count, listOf, nearest } from '../../core/base/wording.ts';
import {
  keyRange,
  unalias,
  type Entry,
  type MapNode,
  type YamlNode,
} from '../../core/yaml/node.ts';
import type { Root } from '../../core/yaml/parse/piece.ts';
import { credentialsOfRequest, literalsOf, patchedValues } from './elsewhere.ts';
import { emptied, type Omission, writtenValue } from './omission.ts';
import { allEntries, entriesOf, walk } from './walk.ts';

// In a Secret, only what is known to be harmless stays, so a misspelt or misplaced `data` cannot leak.
const PUBLIC_KEYS = new Set(['apiVersion', 'kind', 'type', 'immutable']);
const PUBLIC_METADATA =
  /^(name|generateName|namespace|labels|uid|resourceVersion|generation|creationTimestamp|finalizers|ownerReferences|managedFields)$/;
const COPY_ANNOTATION = /last-applied|original|objectset\.rio|token-secret\.value/;

const MOST_NAMED_KEYS = 5;

const SECRET_KIND = /\bkind\W+secret\b|\bstringData\W*:|\btype\W+Opaque\b/i;
const DATA_KEY = /\b(string)?data\W*:/i;
const WRITTEN_KIND = /\bkind["']?: *["']?(\w+)["']? *(?:[,}#\r\n]|$)/g;
const SECRETS_ELSEWHERE =
  /secretGenerator|staticToken|\b(auth|header)["']?:|\bop\W*:[^]{0,200}\/(string)?data\b/i;

/** For text that cannot be parsed: a comment, a string, or a broken document. */
export function mentionsSecretData(text: string): boolean {
  return SECRET_KIND.test(text) && DATA_KEY.test(text);
}

function isSecretKind(kind: unknown): boolean {
  return typeof kind === 'string' && nearest(kind, ['Secret']) !== undefined;
}

/** A mangled or missing kind may have been `Secret`. */
function isOtherKind(kind: unknown): boolean {
  return (
    typeof kind === 'string' &&
    /^\w+$/.test(kind) &&
    !isSecretKind(kind) &&
    !'Secret'.startsWith(kind)
  );
}

export function mayBeSecret(text: string): boolean {
  if (SECRET_KIND.test(text) || SECRETS_ELSEWHERE.test(text)) return true;
  const kinds = [...text.matchAll(WRITTEN_KIND)].map(([, kind]) => kind);
  return DATA_KEY.test(text) && !kinds.some(isOtherKind);
}

function isSecret(entries: readonly Entry[], isObject: boolean): boolean {
  const has = (key: RegExp) => entries.some(({ name }) => key.test(name));
  const kinds = entries.filter(({ name }) => /^kind$/i.test(name)).map(({ node }) => node.value);
  if (has(/^stringData$/i)) return true;
  // `{kind: Secret, name: tls}` inside another object is only a reference.
  if (kinds.some(isSecretKind)) return isObject || has(/data$/i);
  return isObject && !kinds.some(isOtherKind) && has(/^data$/i);
}

/** With no space after its colon, `{password:abc}` is one key, and no name. */
const isNamedValue = ({ name, colon }: Entry) => colon >= 0 && /^[-.\w]+$/.test(name);

function privateMetadata({ name, node }: Entry): YamlNode[] {
  if (name !== 'annotations') return PUBLIC_METADATA.test(name) ? [] : [node];
  return entriesOf(node)
    .filter((entry) => COPY_ANNOTATION.test(entry.name) || unalias(entry.node).kind !== 'scalar')
    .map((entry) => entry.node);
}

function privateParts(entries: readonly Entry[]): YamlNode[] {
  return entries.flatMap(({ name, node }) => {
    if (name === 'metadata') return entriesOf(node).flatMap(privateMetadata);
    return PUBLIC_KEYS.has(name) && unalias(node).kind === 'scalar' ? [] : [node];
  });
}

function keysNote(entries: readonly Entry[]): string {
  const keys = entries
    .filter(({ name }) => /^(string)?data$/i.test(name))
    .flatMap(({ node }) => entriesOf(node).filter(isNamedValue))
    .map(({ name }) => name);
  return keys.length > 0 && keys.length <= MOST_NAMED_KEYS ? ` (${listOf(keys, 'and')})` : '';
}

/** Finds the scalars of one document that hold Secret values. */
export class SecretSearch {
  readonly omissions: Omission[] = [];
  hasSecret = false;
  readonly #hidden = new Set<YamlNode>();
  readonly #objects = new Set<YamlNode>();

  readonly #mayPatchSecrets: boolean;

  constructor(roots: readonly Root[], text: string) {
    this.#mayPatchSecrets = text.includes('Secret') || !text.includes('ConfigMap');
    for (const { node } of roots) {
      this.#objects.add(node);
      const items = entriesOf(node).find(({ name }) => name === 'items')?.node ?? node;
      if (items.kind === 'list') for (const item of items.items) this.#objects.add(unalias(item));
      walk(node, (visited) => this.#visit(visited));
    }
  }

  #visit(node: YamlNode): void {
    if (node.kind === 'map') this.#visitMap(node);
    if (node.kind !== 'scalar') return;
    if (typeof node.value === 'string' && mentionsSecretData(node.value)) {
      this.#hide([node], () => 'A string that holds a copy of a Secret');
    }
  }

  #visitMap(map: MapNode): void {
    const entries = allEntries(map);
    const literals = literalsOf(entries);
    this.#hide(literals, (values) => `secretGenerator: ${values}`);
    const patched = this.#mayPatchSecrets ? patchedValues(entries) : [];
    this.#hide(patched, (values) => `A patch to a Secret’s data: ${values}`);
    this.#hide(credentialsOfRequest(entries), (values) => `A request’s credentials: ${values}`);
    this.hasSecret ||= literals.length + patched.length > 0;
    if (!isSecret(entries, this.#objects.has(map))) return;
    this.hasSecret = true;
    const name = stringAt(map.value, ['metadata', 'name']) ?? 'with no name';
    this.#hide(privateParts(entries), (values) => `Secret ${name}: ${values}${keysNote(entries)}`);
  }

  #hide(parts: readonly YamlNode[], describe: (values: string) => string): void {
    const values: Range[] = [];
    const named = new Set(parts.flatMap(entriesOf).filter(isNamedValue));
    const collect = (node: YamlNode) => {
      if (node.kind === 'scalar') values.push(...writtenValue(node));
      // Unquoted, a password such as `{abc}` reads as a map with that key.
      for (const entry of node.kind === 'map' ? node.entries : []) {
        if (!entry.merge && !named.has(entry)) values.push(keyRange(entry));
      }
    };
    for (const part of parts) walk(part, collect, this.#hidden);
    if (values.length === 0) return;
    const what = describe(count(values.length, 'value'));
    this.omissions.push({ what, splices: values.map(emptied) });
  }
}
