import { groupBy } from '../../core/base/collections.ts';
import { applySplices } from '../../core/base/text.ts';
import { count } from '../../core/base/wording.ts';
import type { SourceFile } from '../../core/render/tree.ts';
import { COMMENT, type Omission } from '../../core/secrets/omission.ts';
import { findOmissions, type SecretContext } from '../../core/secrets/omissions.ts';
import { withRepeats } from '../../core/secrets/repeats.ts';
import { snapshotSchema } from '../../persist/restore.ts';
import type { Snapshot } from '../../persist/workspace.ts';

/** What the sender can put back with one tick: a value, or all the comments of a file. */
export interface Withheld {
  what: string;
  /** A file and line, or the setting that holds the text. */
  where: string;
  /** Exactly what the link lacks. */
  text: string;
  omissions: readonly Omission[];
}

export interface Shareable {
  withheld: readonly Withheld[];
  /** The snapshot to share, with these put back. */
  snapshotWith(included: ReadonlySet<Withheld>): Snapshot;
}

/** Work goes in slices this long, so that the page stays responsive. */
const SLICE_MS = 12;

async function omissionsOf(files: readonly SourceFile[], context?: SecretContext) {
  const byFile = new Map<SourceFile, Omission[]>();
  let sliceEnd = performance.now() + SLICE_MS;
  for (const found of findOmissions(files, context)) {
    if (found) byFile.set(found.file, found.omissions);
    if (performance.now() < sliceEnd) continue;
    await new Promise((resume) => setTimeout(resume));
    sliceEnd = performance.now() + SLICE_MS;
  }
  return byFile;
}

function withheldFrom({ name, text }: SourceFile, omissions: readonly Omission[]): Withheld[] {
  const textOf = ({ start, end }: Omission) => text.slice(start, end);
  const kinds = groupBy(omissions, ({ what }) => what === COMMENT);
  let [line, counted] = [1, 0];
  const values = (kinds.get(false) ?? []).map((omission) => {
    line += text.slice(counted, omission.start).split('\n').length - 1;
    counted = omission.start;
    const where = text.includes('\n') ? `${name}:${line}` : name;
    return { what: omission.what, where, text: textOf(omission), omissions: [omission] };
  });
  const comments = kinds.get(true);
  if (!comments) return values;
  const what = count(comments.length, 'comment');
  return [
    ...values,
    { what, where: name, text: comments.map(textOf).join('\n'), omissions: comments },
  ];
}

/** Finds the Secret values and credentials of a snapshot. */
export async function makeShareable(
  original: Snapshot,
  context?: SecretContext,
): Promise<Shareable> {
  const {
    files,
    settings: { baselines, snapshot, ...settings },
  } = original.workspace;
  const baselineFiles = baselines?.map((text, index) => ({ name: `Baseline ${index + 1}`, text }));
  // A cluster's snapshot is made with no secrets in it.
  // All else is searched as one JSON file, so that a new setting is covered from the day it is added.
  const rest = { name: 'Settings', text: JSON.stringify({ name: original.name, settings }) };
  const found = withRepeats(
    new Map([
      ...(await omissionsOf(files, { ...context, ignored: settings.ignored })),
      ...(await omissionsOf([...(baselineFiles ?? []), rest])),
    ]),
  );
  return {
    withheld: [...found].flatMap(([file, omissions]) => withheldFrom(file, omissions)),
    snapshotWith(included) {
      const putBack = new Set([...included].flatMap(({ omissions }) => omissions));
      const shared = (file: SourceFile) =>
        applySplices(
          file.text,
          found.get(file)?.filter((omission) => !putBack.has(omission)) ?? [],
        );
      const { name, settings } = JSON.parse(shared(rest)) as { name: string; settings: object };
      return snapshotSchema.parse({
        name,
        workspace: {
          files: files.map((file) => ({ name: file.name, text: shared(file) })),
          settings: {
            ...settings,
            ...(snapshot && { snapshot }),
            ...(baselineFiles && { baselines: baselineFiles.map(shared) }),
          },
        },
        selection: original.selection,
      });
    },
  };
}
