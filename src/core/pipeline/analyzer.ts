import { type Diagnostic, shiftFixes } from '../base/finding.ts';
import { checkObjectCount } from '../base/limits.ts';
import { type Range, shift } from '../base/text.ts';
import { classify, filesWithObjects } from '../files/classify.ts';
import type { TryOut } from '../update/try-out.ts';
import type { Client } from '../yaml/parse/piece.ts';
import { isOnlyMarkers } from '../yaml/split.ts';
import { advise } from './advice.ts';
import type { Analysis, AnalyzedDocument, AnalyzeOptions, SourceFile } from './analysis.ts';
import { indexBaselines } from './baselines.ts';
import { createClusterCache } from './cluster-cache.ts';
import { type Answer, answerFor, type Entry, type PlacedProblem, readEntries } from './document.ts';
import { createFileCache } from './file-cache.ts';
import type { TracedObject } from './origins.ts';
import { review } from './review.ts';
import { UNRENDERED } from './unrendered.ts';
import { withPod } from './workload-pod.ts';

export interface AnalyzerOptions {
  /** Who reads the text: `kubectl` (the default), or the server itself, as for a body sent over `http`. */
  client?: Client;
}

export interface Analyzer {
  /** Only the documents that changed since the last call are read and checked again. */
  analyze(files: readonly SourceFile[], options?: AnalyzeOptions): Promise<Analysis>;
}

/** An analyzer that also answers the questions of the page's panels. */
interface Inspector extends Analyzer {
  /** One object as `analyze` gives it, without reviewing the others. `start` is its document's. */
  objectIn(
    files: readonly SourceFile[],
    options: AnalyzeOptions | undefined,
    place: { file: string; start: number; item: number },
  ): Promise<AnalyzedDocument | undefined>;
  /** For asking what the cluster that these files and options describe would say to other objects. */
  tryOutIn(files: readonly SourceFile[], options?: AnalyzeOptions): Promise<TryOut>;
  /** Where each stored value of one of these files' objects comes from, and those of its pod. */
  originsIn(
    files: readonly SourceFile[],
    options: AnalyzeOptions | undefined,
    object: Pick<AnalyzedDocument, 'written' | 'baseline'>,
  ): Promise<TracedObject | undefined>;
}

interface PlacedEntry {
  file: string;
  range: Range;
  item: number;
  entry: Entry;
}

function toDocument({ file, range, item, entry }: PlacedEntry, answer: Answer): AnalyzedDocument {
  const { apiVersion, kind, name, namespace } = entry.identity;
  const { verdict, errors, warnings, stored, pod, baseline } = answer;
  const written = entry.object?.value;
  return {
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
    pod,
    baseline,
  };
}

// Field by field, as findings come in many shapes and spreading those is slow.
function toDiagnostic(
  { problem, range, fixes }: PlacedProblem,
  { file, range: { start } }: PlacedEntry,
  document: number,
): Diagnostic {
  const { source, reason, field, path, message, onKey, echoOf, hint, by, also } = problem;
  const diagnostic: Diagnostic = {
    source,
    reason,
    field,
    path,
    message,
    file,
    document,
    range: shift(range, start),
  };
  if (fixes) diagnostic.fixes = shiftFixes(fixes, start);
  if (hint) diagnostic.hint = hint;
  if (onKey) diagnostic.onKey = onKey;
  if (echoOf) diagnostic.echoOf = echoOf;
  if (by) diagnostic.by = by;
  if (also) diagnostic.also = also;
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

function createReader(client: Client | undefined) {
  const eachPiece = createFileCache((text) => readEntries(text, client));
  return (files: readonly SourceFile[]): PlacedEntry[] => {
    const placed: PlacedEntry[] = [];
    eachPiece(filesWithObjects(files), (file, { range, text, value }) => {
      if (range.start === 0 && !value[0]?.object && isOnlyMarkers(text)) return;
      value.forEach((entry, item) => placed.push({ file, range, item, entry }));
      checkObjectCount(placed.length);
    });
    const classes = classify(files);
    for (const file of files) {
      const entry = UNRENDERED.get(classes.get(file.name)?.role ?? '')?.(file);
      if (entry) placed.push({ file: file.name, range: { start: 0, end: 0 }, item: 0, entry });
    }
    return placed;
  };
}

export function createInspector({ client }: AnalyzerOptions = {}): Inspector {
  const [readFiles, readBaselines] = [createReader(client), createReader(client)];
  const clusterFor = createClusterCache();

  async function load(
    files: readonly SourceFile[],
    { baselines: texts = [], silence: _silence, ...options }: AnalyzeOptions = {},
  ) {
    const placed = readFiles([...files]); // A caller may add to its list, and `classify` goes by identity.
    const baselines = readBaselines(texts.map((text, i) => ({ name: `${i}`, text })));
    const baselineOf = indexBaselines(
      baselines.flatMap(({ entry }) => (entry.object ? [entry.object.value] : [])),
    );
    const entries = placed.map(({ entry }) => entry);
    return { placed, baselineOf, cluster: await clusterFor(entries, options) };
  }

  return {
    async objectIn(files, options, { file, start, item }) {
      const { placed, baselineOf, cluster } = await load(files, options);
      const place = placed.find(
        (one) => one.file === file && one.range.start === start && one.item === item,
      );
      if (!place) return undefined;
      return toDocument(place, answerFor(place.entry, cluster, baselineOf(place.entry.identity)));
    },

    async tryOutIn(files, options) {
      const { cluster } = await load(files, options);
      return (written, baseline, update = cluster.update, { step, podStep } = {}) => {
        const answer = review({ written, baseline, step }, { ...cluster, update });
        return podStep ? withPod(answer, cluster, podStep) : answer;
      };
    },

    async originsIn(files, options, { written, baseline }) {
      const { cluster } = await load(files, options);
      const { traceOrigins } = await import('./origins.ts');
      return written && traceOrigins({ written, baseline }, cluster);
    },

    async analyze(files, options) {
      const { placed, baselineOf, cluster } = await load(files, options);
      const answered = placed.map((place) => {
        const { entry } = place;
        return { place, entry, answer: answerFor(entry, cluster, baselineOf(entry.identity)) };
      });
      const problems = advise(answered, options?.silence);

      const analysis: Analysis = { documents: [], diagnostics: [] };
      answered.forEach(({ place, answer }, index) => {
        analysis.documents.push(toDocument(place, answer));
        for (const problem of problems[index] ?? [])
          analysis.diagnostics.push(toDiagnostic(problem, place, index));
      });
      await noteOtherVersions(analysis, cluster.version);
      return analysis;
    },
  };
}

export const createAnalyzer: (options?: AnalyzerOptions) => Analyzer = createInspector;

/** What a real API server would say to each object in a YAML or JSON text. */
export function analyze(text: string, options?: AnalyzeOptions): Promise<Analysis> {
  return createAnalyzer().analyze([{ name: '', text }], options);
}
