// A review loses what a link would: the values of Secrets, what flows into them, and credentials.

import type { Diagnostic } from '../base/finding.ts';
import {
  childOf,
  deepEqual,
  isObject,
  itemsOf,
  type Json,
  type JsonObject,
  mapOf,
  stringOf,
} from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import { applySplices } from '../base/text.ts';
import { createLogFilter } from '../pipeline/findings/log-filter.ts';
import { treeOf } from '../render/memory-tree.ts';
import type { SourceFile } from '../render/tree.ts';
import { DIFFERS, HIDDEN, hiddenInSecret } from '../secrets/hidden.ts';
import { decide, examine } from '../secrets/in-file.ts';
import { credentialsIn, namedCredentialsIn } from '../secrets/in-text.ts';
import { LEFT_OUT } from '../secrets/left-out.ts';
import { COMMENT } from '../secrets/omission.ts';
import { createOmissionFinder } from '../secrets/omissions.ts';
import { MASK, wordsIn } from '../secrets/scrub.ts';
import { isSafeKey, isWorthHiding } from '../secrets/secret-parts.ts';
import { isSecretKind } from '../secrets/secret.ts';
import { secretContextOf } from '../targets/secret-context.ts';
import type { Change } from '../update/changes.ts';
import { objectsIn } from '../yaml/read.ts';
import { stringify } from '../yaml/write.ts';
import { KnownSecrets, withoutSecrets } from './known-secrets.ts';
import type { Entry, Side, SideTarget } from './side.ts';
import { decoded } from './stand-ins.ts';

/** A longer value is a whole file, of which only the secrets themselves are hidden. */
const LONGEST_DERIVED = 200;

/** Each value of an object that a link would not show whole, and what it would show. */
const credentialsOf = memoByObject((object: JsonObject) => {
  const shown = new Map<string | number | bigint | boolean, string>();
  if (object.kind === 'CustomResourceDefinition') return shown;
  const text = stringify(object);
  const omissions = decide([...examine(text, {})]);
  function compare(value: Json | undefined, safe: Json | undefined): void {
    if (value === undefined || value === null || value === safe) return;
    if (typeof value !== 'object') {
      shown.set(value, (stringOf(safe) || HIDDEN).replaceAll(LEFT_OUT, HIDDEN));
      return;
    }
    for (const [key, child] of Array.isArray(value) ? value.entries() : Object.entries(value))
      compare(child, childOf(safe, key));
  }
  if (omissions.length > 0) compare(object, objectsIn(applySplices(text, omissions))[0]);
  return shown;
});

const valuesInSecrets = memoByObject(({ targets }: Side) => {
  const secrets = targets.flatMap(({ entries }) =>
    entries.filter(({ identity }) => identity.kind === 'Secret'),
  );
  const texts = secrets.flatMap(({ written: { data, stringData } }) => [
    ...Object.values(mapOf(data)).map((value) => decoded(stringOf(value))),
    ...Object.values(mapOf(stringData)).map(stringOf),
  ]);
  const values = [...new Set(texts)].flatMap((text) => [
    text,
    ...credentialsIn(text).map(({ start, end }) => text.slice(start, end)),
  ]);
  return new KnownSecrets(values);
});

/** What the files of a target hold that a log must not. */
async function searchSources({ side, reads, target, entries }: SideTarget) {
  const files = [...reads].flatMap((name) => treeOf(side.files).read(name) ?? []);
  const objects = entries.map(({ object }) => object);
  const context = await secretContextOf(files, [target], objects);
  const find = createOmissionFinder(files, { ...context, secretsOnly: true });
  const omissionsIn = (file: SourceFile) => find(file).filter(({ what }) => what !== COMMENT);
  // What a template writes is seen in the object that it makes.
  const sources = files.filter(({ name }) => !/(^|\/)templates\//.test(name));
  const ranges = new Map(sources.map((file) => [file.name, omissionsIn(file)]));
  const values = sources.flatMap(({ name, text }) =>
    (ranges.get(name) ?? []).map(({ start, end }) =>
      text.slice(start, end).replace(/^(["'])(.*)\1$/s, '$2'),
    ),
  );
  return { ranges, known: new KnownSecrets(values), log: createLogFilter(files, context) };
}

const sourcesOf = memoByObject(searchSources);

/** A Secret may hold a user or host name too, which says nothing that the report would not. */
const publicWordsOf = memoByObject(
  ({ entries }: SideTarget) =>
    new Set(entries.flatMap(({ identity }) => wordsIn(`${identity.name} ${identity.namespace}`))),
);

const isSetting = (value: string) => /^(?:true|false|null|\d{1,5})$/i.test(value);

/** Hides the secrets of some targets, whichever of them a text comes from. */
export async function createHider(targets: readonly SideTarget[], sides: readonly Side[]) {
  const searched = new Map<SideTarget, Awaited<ReturnType<typeof searchSources>>>();
  for (const target of targets) searched.set(target, await sourcesOf(target));
  const isPublic = (value: string) =>
    isSetting(value) ||
    targets.some((target) => wordsIn(value).every((word) => publicWordsOf(target).has(word)));
  const known = [
    ...sides.map(valuesInSecrets),
    ...Array.from(searched.values(), (one) => one.known),
  ];
  const withoutKnown = (text: string) => withoutSecrets(text, known, isPublic);

  /** A template may have turned a secret value into something else. */
  function isMadeFromSecret({ owner, object }: Entry, path: Path): boolean {
    if (owner.target.renderer !== 'helm') return false;
    return object.locate(path).some(({ file, range, role }) => {
      const ranges = /^(?:values|defaults)$/.test(role) && searched.get(owner)?.ranges.get(file);
      return ranges && ranges.some(({ start, end }) => start < range.end && range.start < end);
    });
  }

  function keyUnder(entries: readonly Entry[], key: string): string {
    const isOfSecret = entries.some(({ identity }) => isSecretKind(identity.kind));
    const isSafe = isOfSecret
      ? isSafeKey(key.replace('/', '.')) || /^#\d+$/.test(key)
      : namedCredentialsIn(key).length === 0;
    return isSafe && withoutKnown(key) !== HIDDEN ? key : HIDDEN;
  }

  const credentialsAmong = (entries: readonly Entry[]) =>
    entries
      .flatMap(({ written, document }) => [written, document.stored ?? written])
      .map(credentialsOf);

  function hideValue(value: Json, entry: Entry, path: Path, all: readonly Entry[]): Json {
    if (Array.isArray(value))
      return value.map((item, index) => hideValue(item, entry, [...path, index], all));
    if (isObject(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, child]) => [
          keyUnder(all, key),
          child === undefined ? child : hideValue(child, entry, [...path, key], all),
        ]),
      );
    }
    if (value === null || typeof value === 'boolean') return value;
    const partly = credentialsAmong([entry, ...all]).find((shown) => shown.has(value));
    const text = withoutKnown(partly?.get(value) ?? String(value));
    if (text !== String(value)) return text;
    const isDerived = text.length < LONGEST_DERIVED && isWorthHiding(value) && !isPublic(text);
    return isDerived && isMadeFromSecret(entry, path) ? HIDDEN : value;
  }

  /** Our own sentences about some objects, which may quote their values. */
  function message(text: string, entries: readonly Entry[]): string {
    const secrets = credentialsAmong(entries).flatMap((shown) => [...shown.keys()]);
    const holdsSecret = entries.some(({ identity }) => isSecretKind(identity.kind));
    const isSecret = (quotation: string) => {
      const start = quotation.replace(/…$/, '');
      if (start === quotation) return secrets.some((value) => String(value) === quotation);
      // It may end in the middle of a secret.
      const ends = Array.from(start.slice(0, -3), (_, at) => start.slice(at));
      return (
        secrets.some((value) => String(value).startsWith(start)) ||
        known.some((one) => ends.some((end) => one.hasOneStarting(end)))
      );
    };
    const unquoted = holdsSecret
      ? text.replace(/“.*”/s, `“${MASK}”`)
      : text.replaceAll(/“(.*?)”/gs, (all, inner: string) => (isSecret(inner) ? `“${MASK}”` : all));
    return withoutKnown(applySplices(unquoted, namedCredentialsIn(unquoted))).replaceAll(
      LEFT_OUT,
      HIDDEN,
    );
  }

  return {
    message,
    path: (path: Path, entries: readonly Entry[]): Path =>
      path.map((key) => (typeof key === 'string' ? keyUnder(entries, key) : key)),

    finding(target: SideTarget, finding: Diagnostic, entry?: Entry) {
      const loggable = searched.get(target)?.log.finding(finding, entry?.document);
      return message(loggable?.message ?? '', entry ? [entry] : []);
    },

    /** The values of a change, of which it still shows that they differ. */
    values({ before, after, intent, path, type }: Change, from: Entry, to: Entry) {
      const all = [from, to];
      const names = (list?: Json) => itemsOf(list).map((name) => keyUnder(all, stringOf(name)));
      if (type === 'reordered') return { before: names(before), after: names(after) };
      const hide = (value: Json | undefined, entry: Entry, at: Path) => {
        const isOfSecret = isSecretKind(entry.identity.kind);
        const rest = isOfSecret ? hiddenInSecret(value, undefined, intent.path) : value;
        return rest === undefined ? undefined : hideValue(rest, entry, at, all);
      };
      const [was, is] = [hide(before, from, intent.path), hide(after, to, path)];
      return { before: was, after: deepEqual(was, is) ? markedAsDiffering(is) : is };
    },
  };
}

function markedAsDiffering(value: Json | undefined): Json | undefined {
  if (Array.isArray(value)) return value.map((item) => markedAsDiffering(item) ?? null);
  if (typeof value !== 'string') return value;
  const parts = value.split(HIDDEN);
  return parts.join(parts.length > 2 ? '(hidden, may differ)' : DIFFERS);
}

export type Hider = Awaited<ReturnType<typeof createHider>>;
