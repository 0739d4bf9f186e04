import { append } from '../../base/collections.ts';
import { type Diagnostic, shiftFixes } from '../../base/finding.ts';
import { shift } from '../../base/text.ts';
import type { ReferenceIndex } from '../../references/reference-index.ts';
import type { Build, TargetObject } from '../../render/object.ts';
import type { Advised } from '../advice.ts';
import type { Analysis, AnalyzedDocument, AnalyzedTarget } from '../analysis.ts';
import type { Answer, Answered, PlacedProblem } from '../answer.ts';

function uncheckedAs({ verdict, problems }: Answer): AnalyzedDocument['uncheckedAs'] {
  const has = (wanted: string) =>
    verdict === 'unchecked' && problems.some(({ reason }) => reason === wanted);
  return has('SchemaOnly') ? 'schemaOnly' : has('NoDefinition') ? 'unknown' : undefined;
}

/** `shown` are its problems that are not silenced. */
export function toDocument(
  { object, answer }: Answered,
  target: string,
  shown: readonly Pick<PlacedProblem, 'problem'>[] = answer.problems.map((problem) => ({
    problem,
  })),
): AnalyzedDocument {
  const { id, item, home, identity, value } = object;
  const { apiVersion, kind, name, namespace } = identity;
  const { verdict, errors, warnings, stored, pod, podsThatFit, baseline } = answer;
  return {
    id,
    target,
    file: home.file,
    range: home.range,
    item,
    apiVersion,
    kind,
    name,
    namespace,
    verdict,
    uncheckedAs: uncheckedAs(answer),
    podsRefused: verdict !== 'rejected' && shown.some(({ problem }) => problem.refusesPods),
    podsThatFit,
    errors,
    warnings,
    written: value,
    stored,
    pod,
    baseline,
  };
}

// Field by field, as findings come in many shapes and spreading those is slow.
function toDiagnostic(
  { problem, file, range, fixes }: PlacedProblem,
  { home }: TargetObject,
  document: number,
): Diagnostic {
  const { source, reason, field, path, message, onKey, echoOf, hint, by, also, refusesPods } =
    problem;
  const diagnostic: Diagnostic = {
    source,
    reason,
    field,
    path,
    message,
    file,
    document,
    range: shift(range, home.range.start),
  };
  if (fixes) diagnostic.fixes = shiftFixes(fixes, home.range.start);
  if (hint) diagnostic.hint = hint;
  if (onKey) diagnostic.onKey = onKey;
  if (echoOf) diagnostic.echoOf = echoOf;
  if (by) diagnostic.by = by;
  if (refusesPods) diagnostic.refusesPods = refusesPods;
  if (also) diagnostic.also = also;
  return diagnostic;
}

function toTarget({ target, findings, reads }: Build): AnalyzedTarget {
  const has = (source: string) => findings.some((finding) => finding.source === source);
  const build = has('error') ? 'failed' : has('unchecked') ? 'partial' : 'whole';
  return { target, build, reads };
}

export interface ReviewedBuild {
  build: Build;
  objects: readonly Advised[];
  findings: Build['findings'];
  index: ReferenceIndex;
}

/** An analysis in which a finding that several targets share stands once for each, all but the first in `repeats`. */
export interface Inspection extends Analysis {
  repeats: ReadonlySet<Diagnostic>;
  /** One for each of `documents`. */
  objects: readonly TargetObject[];
  /** By target. Its members are in the order of that target's `documents`. */
  indexes: ReadonlyMap<string, ReferenceIndex>;
}

export function toInspection(reviewed: readonly ReviewedBuild[]): Inspection {
  const documents: AnalyzedDocument[] = [];
  const all: TargetObject[] = [];
  const diagnostics: Diagnostic[] = [];
  const repeats = new Set<Diagnostic>();
  const firsts = new Map<string, Diagnostic[]>();

  function addRendered(diagnostic: Diagnostic, target: string, name?: string) {
    const { file, range, reason, message } = diagnostic;
    const key = `${range.start} ${reason} ${file}`;
    // Within a target, only an object's copies in other namespaces share its findings.
    const isShared = ({ targets, document }: Diagnostic) =>
      targets?.at(-1) !== target || (name !== undefined && documents[document]?.name === name);
    const first = firsts.get(key)?.find((one) => one.message === message && isShared(one));
    diagnostic.targets = first?.targets ?? [];
    if (diagnostic.targets.at(-1) !== target) diagnostic.targets.push(target);
    if (first) repeats.add(diagnostic);
    else append(firsts, key, diagnostic);
    diagnostics.push(diagnostic);
  }

  for (const { build, objects, findings } of reviewed) {
    const { id } = build.target;
    const hasFailed = toTarget(build).build === 'failed';
    for (const finding of findings) addRendered({ ...finding, document: -1, target: id }, id);
    for (const one of objects) {
      for (const problem of one.problems) {
        const diagnostic = toDiagnostic(problem, one.object, documents.length);
        if (one.object.written) diagnostics.push(diagnostic);
        else addRendered(diagnostic, id, one.object.identity.name);
      }
      all.push(one.object);
      const document = toDocument(one, id, one.problems);
      // What a failed build still makes may not be what it will make once mended.
      if (hasFailed && document.verdict === 'accepted') document.verdict = 'unchecked';
      documents.push(document);
    }
  }
  const targets = reviewed.filter(({ build }) => build.target.renderer !== 'plain');
  return {
    documents,
    diagnostics,
    repeats,
    objects: all,
    indexes: new Map(reviewed.map(({ build, index }) => [build.target.id, index])),
    targets: targets.map(({ build }) => toTarget(build)),
  };
}
