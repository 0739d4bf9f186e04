import { shiftFixes } from '../core/base/finding.ts';
import { deepEqual } from '../core/base/json.ts';
import { shift } from '../core/base/text.ts';
import { documentAt, documentsOf } from '../core/render/documents.ts';
import { treeOf } from '../core/render/memory-tree.ts';
import type { SourceFile } from '../core/render/tree.ts';
import { readSettings, type RepositorySettings } from '../core/settings/read.ts';
import type { Workspace } from '../persist/workspace.ts';
import type { SettingsReport } from './report.ts';

/** It stays the same object while it says the same, so that what follows from it is kept. */
let last: RepositorySettings | undefined;

function reportOn(file: SourceFile, read: RepositorySettings): SettingsReport {
  const problems = read.findings.map(({ range, fixes, ...finding }) => {
    const document = documentAt(file, range.start);
    const start = documentsOf(file)[document]?.start ?? 0;
    return { ...finding, document, range: shift(range, -start), fixes: shiftFixes(fixes, -start) };
  });
  const { cluster, silence, snapshot } = read;
  return { file: file.name, cluster, silence, snapshot, problems };
}

/** The workspace as its settings file would have it. What that says wins, as it does in CI. */
export function underSettingsFile({ files, settings }: Workspace, file: SourceFile) {
  const fresh = readSettings(file, treeOf(files));
  const read = (last = last && deepEqual(last, fresh) ? last : fresh);
  const merged = {
    ...settings,
    ...read.cluster,
    exclude: read.exclude,
    silence: [...read.silence, ...(settings.silence ?? [])],
    targets: [...(settings.targets ?? []), ...read.targets],
  };
  return { workspace: { files, settings: merged }, settingsFile: reportOn(file, read) };
}
