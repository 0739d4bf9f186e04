import type { Diagnostic, Finding } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import { LimitError, LIMITS } from '../base/limits.ts';
import { type Range, shift } from '../base/text.ts';
import { splitDocuments } from '../yaml/split.ts';
import type { Analysis, AnalyzeOptions, SourceFile } from './analysis.ts';
import { createClusterCache } from './cluster-cache.ts';
import { answerFor, type Entry, readEntries } from './document.ts';
import { objectKey } from './identity.ts';
import { createTextCache } from './text-cache.ts';

export interface Analyzer {
  /** Only the documents that changed since the last call are read and checked again. */
  analyze(files: readonly SourceFile[], options?: AnalyzeOptions): Promise<Analysis>;
}

interface PlacedEntry {
  file: string;
  range: Range;
  item: number;
  entry: Entry;
}

function toDiagnostic(
  problem: Finding & { range: Range },
  { file, range }: PlacedEntry,
  document: number,
): Diagnostic {
  const diagnostic = { ...problem, file, document, range: shift(problem.range, range.start) };
  if (problem.fixes?.some((fix) => fix.splices)) {
    diagnostic.fixes = problem.fixes.map((fix) => ({
      ...fix,
      splices: fix.splices?.map((splice) => shift(splice, range.start)),
    }));
  }
  return diagnostic;
}

const isUnknown = ({ reason }: Diagnostic) => reason === 'UnknownField' || reason === 'UnknownKind';

async function noteOtherVersions({ documents, diagnostics }: Analysis, version: string) {
  if (!diagnostics.some(isUnknown)) return;
  const { noteOtherVersion } = await import('./version-notes.ts');
  diagnostics.forEach((diagnostic, index) => {
    const object = documents[diagnostic.document];
    if (object && isUnknown(diagnostic))
      diagnostics[index] = noteOtherVersion(diagnostic, object, version);
  });
}

export function createAnalyzer(): Analyzer {
  const documents = createTextCache(readEntries);
  const clusterFor = createClusterCache();

  function read(files: readonly SourceFile[]): PlacedEntry[] {
    const placed: PlacedEntry[] = [];
    for (const { name, text } of files) {
      for (const range of splitDocuments(text)) {
        documents
          .get(text.slice(range.start, range.end))
          .forEach((entry, item) => placed.push({ file: name, range, item, entry }));
        if (placed.length > LIMITS.workspaceObjects) {
          throw new LimitError(
            `A workspace holds at most ${LIMITS.workspaceObjects.toLocaleString('en')} objects.`,
          );
        }
      }
    }
    return placed;
  }

  function readBaselines(texts: readonly string[]): Map<string, JsonObject | undefined> {
    const entries = read(texts.map((text) => ({ name: '', text }))).map(({ entry }) => entry);
    return new Map(entries.map(({ identity, object }) => [objectKey(identity), object?.value]));
  }

  return {
    async analyze(files, { baselines: baselineTexts, ...options } = {}) {
      const placed = read(files);
      const baselines = baselineTexts && readBaselines(baselineTexts);
      documents.sweep();
      const cluster = await clusterFor(
        placed.map(({ entry }) => entry),
        options,
      );

      const analysis: Analysis = { documents: [], diagnostics: [] };
      placed.forEach((place, index) => {
        const { file, range, item, entry } = place;
        const { apiVersion, kind, name, namespace } = entry.identity;
        const baseline = baselines?.get(objectKey(entry.identity));
        const { verdict, errors, warnings, problems, stored } = answerFor(entry, cluster, baseline);
        const written = entry.object?.value;
        analysis.documents.push({
          file,
          range,
          item,
          apiVersion,
          kind,
          name,
          namespace,
          verdict,
          errors,
          warnings,
          written,
          stored,
        });
        for (const problem of problems)
          analysis.diagnostics.push(toDiagnostic(problem, place, index));
      });
      await noteOtherVersions(analysis, cluster.version);
      return analysis;
    },
  };
}

/** What a real API server would say to each object in a YAML or JSON text. */
export function analyze(text: string, options?: AnalyzeOptions): Promise<Analysis> {
  return createAnalyzer().analyze([{ name: '', text }], options);
}
