import { deepEqual, isObject, type Json, type JsonObject } from '../../../src/core/base/json.ts';
import { type Path, startsWith } from '../../../src/core/base/path.ts';
import { podTemplatePath } from '../../../src/core/schema/pod-template.ts';
import type { Case } from '../cases.ts';
import { type Patch, printPath, readBases } from '../manifests.ts';
import { edited } from './edits.ts';
import { sitesOf } from './sites.ts';
import type { Trial } from './trial.ts';

const ESSENTIAL = /^(apiVersion|kind|metadata|metadata\.name)$/;

/** Drops every edit, and then every part of the manifest, without which the trial still fails. */
export async function shrink(
  trial: Trial,
  fails: (trial: Trial) => Promise<boolean>,
): Promise<Trial> {
  let best = trial;
  const attempt = async (change: Partial<Trial>) => {
    const fewer = { ...best, ...change };
    if (await fails(fewer)) best = fewer;
    return best === fewer;
  };
  for (const edit of trial.edits) await attempt({ edits: best.edits.filter((e) => e !== edit) });
  for (const edit of trial.drift) await attempt({ drift: best.drift.filter((e) => e !== edit) });
  if (best.fromLive) await attempt({ fromLive: false });
  if (best.mode === 'create') best = { ...best, start: edited(best.start, best.edits), edits: [] };

  const parts = () =>
    sitesOf(best.start).filter(
      ({ path, value }) => value !== undefined && !ESSENTIAL.test(printPath(path)),
    );
  for (let index = 0, sites = parts(); index < sites.length;) {
    const path = sites[index]?.path ?? [];
    if (await attempt({ start: edited(best.start, [{ path }]) })) sites = parts();
    else index++;
  }
  return best;
}

function* differences(from: unknown, to: Json | undefined, path: Path): Generator<[Path, Json]> {
  if (deepEqual(from, to)) return;
  if (isObject(from) && isObject(to)) {
    for (const key in { ...from, ...to }) yield* differences(from[key], to[key], [...path, key]);
  } else if (Array.isArray(from) && Array.isArray(to) && from.length <= to.length) {
    for (const [index, item] of to.entries())
      yield* differences(from[index], item, [...path, index]);
  } else {
    yield [path, to ?? null];
  }
}

function patchBetween(from: JsonObject, to: JsonObject): Patch {
  const pod = [...(podTemplatePath(to) ?? ['none']), 'spec'];
  const shorten = (path: Path) =>
    printPath(startsWith(path, pod) ? ['pod', ...path.slice(pod.length)] : path).replace(
      'pod.containers[0]',
      'container',
    );
  return Object.fromEntries(
    [...differences(from, to, [])].map(([path, value]) => [shorten(path), value]),
  );
}

/** The trial in the form of a recorded case. */
export function toCase({ mode, start, edits }: Trial): Case {
  const [base, minimal] = [...readBases()].find(
    ([name, { apiVersion, kind }]) =>
      /^\w+$/.test(name) && apiVersion === start.apiVersion && kind === start.kind,
  ) ?? [start, start];
  const manifest = edited(start, edits);
  if (mode === 'create') return { base, set: patchBetween(minimal, manifest) };
  const [previous, set] = [patchBetween(minimal, start), patchBetween(start, manifest)];
  return { base, previous, apply: mode === 'apply' || undefined, set };
}
