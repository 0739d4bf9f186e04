// The name that says what a value is may be written beside it or above it.
import { stringAt, stringOf } from '../base/json.ts';
import type { MapNode } from '../yaml/node.ts';
import { isTellingName, isWordy, wordsOf } from './names.ts';

const OWN_VALUE = /^(?:val(?:ue)?s?|default|literal|plain(?:text)?|text|inline|raw|data|content)$/i;
const OF_CREDENTIALS =
  /(?:passwords|tokens|api_?keys|^secrets?|secureJsonData|secret(?:env|data|values|files)\w*|(?:env|extra)\w*secrets)$/i;
const OF_KEY_NAMES = /Refs?$|^secretKeys$|^existing|[a-z]Secret$/;
const OF_LABELS = /labels$|selector$/i;
const OF_HEADERS = /^(?:headers?|params)$/;
const NAMING =
  /^(?:names?|namespaces?|override|key|ref|path|type|kind|class|provider|mode|registry|repository|tag|digest|domain|policy|description)$/;

/** Such as `secretName` or `clusterDomain`, which other objects need to agree with. */
export const namesSomething = (key: string) =>
  key.startsWith('existing') ||
  (NAMING.test(wordsOf(key).at(-1) ?? '') && !isTellingName(key) && !/^user_?name$/i.test(key));

const MEASURING =
  /^(?:\w*port|[ug]id|user|group|timeout|interval|ttl|size|length|limit|count|connections|max\w*|min\w*|ms|millis|\w*seconds|bytes|days)s?$/;

/** A number under any other name may be a PIN. */
export const measuresSomething = (key: string) => wordsOf(key).some((word) => MEASURING.test(word));

function isKeyName(key: string, { value: map }: MapNode, parent: string): boolean {
  const isBesideSecret = key.endsWith('Key') && ('secretName' in map || 'existingSecret' in map);
  const value = stringOf(map[key]);
  return (
    (OF_KEY_NAMES.test(parent) || 'remoteRef' in map || isBesideSecret) && !!value && isWordy(value)
  );
}

/** `parent` is the name of the map itself. A word in brackets makes a name telling. */
export function nameOf(key: string, map: MapNode, parent: string): string {
  if ((OF_LABELS.test(parent) && !isTellingName(key)) || isKeyName(key, map, parent)) return 'name';
  if (OWN_VALUE.test(key) && isTellingName(parent)) return parent;
  const beside = ['name', 'key', 'path'].map((other) => stringAt(map.value, [other])).find(Boolean);
  const name = /^(?:values?|default)$/.test(key) ? (beside ?? parent) : key;
  if (isTellingName(name)) return name;
  if (OF_HEADERS.test(parent) && /auth|key/i.test(key)) return `${key} (token)`;
  const isHeld = OF_CREDENTIALS.test(parent) && !namesSomething(key) && stringOf(map.value[key]);
  return isHeld ? `${name} (password)` : name;
}
