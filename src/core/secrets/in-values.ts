// Credentials in YAML that could be read, where each value has a name.
import { stringAt } from '../base/json.ts';
import {
  type Entry,
  keyRange,
  type MapNode,
  type ScalarNode,
  unalias,
  type YamlNode,
} from '../yaml/node.ts';
import { omissionsInArguments, omissionsInCommand } from './command-line.ts';
import { secretValuesIn } from './elsewhere.ts';
import { credentialsIn, namedCredentialsIn } from './in-text.ts';
import { LEFT_OUT } from './left-out.ts';
import { isNamedCredential, isTellingName } from './names.ts';
import { isMisread, omit, omitInside, type Omission, omitValue } from './omission.ts';
import { isNoValue } from './secret-parts.ts';
import { isSecret, omissionsInSecret } from './secret.ts';
import { nameOf, namesSomething } from './value-names.ts';

/** What the rest of the workspace says about a text. */
export interface Background {
  /** It is no manifest, so a `data` at its top is not a Secret's. */
  isSettings?: boolean;
  patchesConfigMap?: boolean;
  /** Whether a chart renders the value at a dotted path into a Secret. */
  feedsSecret?: (path: string) => boolean;
}

export interface Found {
  omissions: Omission[];
  holdsSecret: boolean;
}

/** Searches the YAML or JSON inside a string. Gives nothing for other text. */
type SearchInside = (text: string, background: Background) => Found | undefined;

interface Setting extends Background {
  /** Says what the value is. */
  name: string;
  /** Its keys from the top, with dots between them. */
  path: string;
}

/** Encrypted, or only the names of fields. */
const HARMLESS_KEY = /^(?:encryptedData|sops|managedFields)$/;

/** Unquoted, `{abc}` reads as a map with that key, and so does `{password:abc}`. */
function omissionsInKey(entry: Entry, map: MapNode, parent: string): Omission[] {
  const [, joined, value = entry.name] = /^([\w.-]+)[:=](.+)/s.exec(entry.name) ?? [];
  const name = joined ? nameOf(joined, map, parent) : parent;
  const isCredential =
    (entry.colon < 0 && isNamedCredential(name, value)) ||
    namedCredentialsIn(entry.name).length > 0;
  return isCredential ? [omit(keyRange(entry), name || 'A key', `"${LEFT_OUT}"`)] : [];
}

export class ValueSearch implements Found {
  readonly omissions: Omission[] = [];
  holdsSecret = false;
  readonly #text: string;
  readonly #searchInside: SearchInside;
  readonly #searched = new Set<ScalarNode>();
  #owner = '';

  constructor(text: string, searchInside: SearchInside) {
    this.#text = text;
    this.#searchInside = searchInside;
  }

  /** A document, or an item of a List. */
  object(node: YamlNode, background: Background): void {
    const kind = stringAt(node.value, ['kind']);
    this.#owner = kind
      ? ` in ${kind} ${stringAt(node.value, ['metadata', 'name']) ?? ''}`.trimEnd()
      : '';
    if (node.kind === 'map' && isSecret(node, kind !== undefined || !background.isSettings))
      this.#secret(node);
    // A definition's descriptions and examples speak of passwords, and hold none.
    else if (kind !== 'CustomResourceDefinition')
      this.#visit(node, { ...background, name: '', path: '' });
  }

  #add(omissions: readonly Omission[], owner = this.#owner): void {
    for (const omission of omissions)
      this.omissions.push({ ...omission, what: omission.what + owner });
  }

  #secret(map: MapNode): void {
    this.holdsSecret = true;
    this.#add(omissionsInSecret(map, this.#text), '');
  }

  #visit(node: YamlNode, setting: Setting): void {
    const target = unalias(node);
    if (target.kind === 'scalar') return this.#scalar(target, setting);
    if (node.kind === 'map')
      return isSecret(node, false) ? this.#secret(node) : this.#map(node, setting);
    if (node.kind !== 'list') return;
    for (const item of node.items) {
      if (setting.path === 'items') this.object(item, setting);
      else this.#visit(item, setting);
    }
    this.#add(omissionsInArguments(node.items, this.#text));
  }

  #scalar(node: ScalarNode, { name, path, feedsSecret, patchesConfigMap }: Setting): void {
    const { value } = node;
    const isFed = feedsSecret?.(path) && !namesSomething(name);
    // A chart computes with its switches, counts and ports.
    const isText = typeof value === 'string' || /^\d{6}/.test(String(value));
    if (isFed && isText) this.holdsSecret = true;
    const isNamed = isMisread(node) ? isTellingName(name) : isNamedCredential(name, String(value));
    if (isNamed || (isFed && isText && !isNoValue(value))) return this.#add(omitValue(node, name));
    // Each alias would search it again.
    if (typeof value !== 'string' || this.#searched.has(node)) return;
    this.#searched.add(node);
    const inside = this.#searchInside(value, {
      isSettings: !name.startsWith('patch'),
      patchesConfigMap,
    });
    this.holdsSecret ||= inside?.holdsSecret ?? false;
    this.#add(omitInside(node, this.#text, inside?.omissions ?? credentialsIn(value, name)));
  }

  #map(map: MapNode, setting: Setting): void {
    const { name: parent, path } = setting;
    const patchesConfigMap =
      setting.patchesConfigMap || stringAt(map.value, ['target', 'kind']) === 'ConfigMap';
    this.#add(omissionsInCommand(map, this.#text));
    for (const entry of map.entries) {
      const key = entry.name;
      this.#add(omissionsInKey(entry, map, parent));
      if (HARMLESS_KEY.test(key) || (key === 'files' && parent.endsWith('Generator'))) continue;
      const values = secretValuesIn(entry, map, { parent, text: this.#text, patchesConfigMap });
      if (values) {
        this.holdsSecret = true;
        this.#add(values);
      } else {
        const name = nameOf(key, map, parent);
        this.#visit(entry.node, {
          ...setting,
          patchesConfigMap,
          name,
          path: path ? `${path}.${key}` : key,
        });
      }
    }
  }
}
