import { isError } from '../base/finding.ts';
import { type Build, PLAIN } from '../render/object.ts';
import { openedFolder } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';
import type { SourceFile } from '../render/tree.ts';
import { isService } from '../schema/identity.ts';
import type { KindId } from '../schema/table.ts';

const SIDE_FOLDER = /(^|\/)(\.[^/]+|tests?|e2e|testdata|examples?|samples?|hack|docs?)\//;

/** A larger target takes the page a moment to render, so it waits to be asked for. */
const MOST_OBJECTS_UNASKED = 300;

const isAside = ({ folder }: Target, files: readonly SourceFile[]) =>
  SIDE_FOLDER.test(`${folder}/`.slice(openedFolder(files).length));

const depthOf = ({ folder }: Target) => Math.min(folder.split('/').length, 99) / 100;

/** Lower is better. Below 1 is one that builds, is no test or sample, and runs a service. */
export function remoteness(
  target: Target,
  files: readonly SourceFile[],
  objects: readonly KindId[],
  hasFailed: boolean,
): number {
  const drawbacks = [
    objects.length === 0,
    hasFailed,
    isAside(target, files),
    objects.length > MOST_OBJECTS_UNASKED,
    !objects.some(isService),
  ];
  return drawbacks.reduce((total, has) => total * 2 + Number(has), 0) + depthOf(target);
}

/** The targets to render before a first answer: the selected one, or else as many as it takes to find one to show. */
export function firstShown(
  targets: readonly Target[],
  selected: string,
  files: readonly SourceFile[],
  build: (target: Target) => Build | undefined,
): readonly Target[] {
  if (selected !== PLAIN.id) {
    const found = targets.find(({ id }) => id === selected);
    // Any of them may hold the Flux or Argo CD object that defines it.
    return found ? [found] : targets;
  }
  const candidates = targets
    .filter((target) => !isAside(target, files))
    .sort((a, b) => depthOf(a) - depthOf(b));
  const at = candidates.findIndex((target) => {
    const { objects = [], findings = [] } = build(target) ?? {};
    const identities = objects.map(({ identity }) => identity);
    return remoteness(target, files, identities, findings.some(isError)) < 1;
  });
  return at < 0 ? targets : candidates.slice(0, at + 1);
}
