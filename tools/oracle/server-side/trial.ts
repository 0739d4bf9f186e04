import { hash } from 'node:crypto';
import { fingerprint, itemsAt, type JsonObject } from '../../../src/core/base/json.ts';
import { createAnalyzer, type SourceFile } from '../../../src/core/index.ts';
import { SERVICE_RANGE } from '../control-plane.ts';
import { withoutClaimOrder } from '../fuzz/trial.ts';
import { toJson } from '../manifests.ts';
import { compare, isAccepted, ourVerdict, type Verdict } from '../verdict.ts';

export const ANSWERS_FILE = new URL('answers.jsonl', import.meta.url);

export interface Question {
  applier: 'kubectl' | 'helm' | 'flux-helm';
  manifest: JsonObject;
  baseline?: JsonObject;
  definition?: JsonObject;
}

const RELEASE = {
  apiVersion: 'helm.toolkit.fluxcd.io/v2',
  kind: 'HelmRelease',
  metadata: { name: 'web' },
  spec: { chart: { spec: { chart: 'web', sourceRef: { kind: 'GitRepository', name: 'web' } } } },
};

/** A workspace in which this program is the one to apply the manifest. */
function filesFor({ applier, manifest, definition }: Question): SourceFile[] {
  const files: Record<string, string> = definition ? { 'definition.json': toJson(definition) } : {};
  if (applier === 'kubectl') files['object.json'] = toJson(manifest);
  else {
    files['web/Chart.yaml'] = 'apiVersion: v2\nname: web\nversion: 1.0.0\n';
    files['web/object.txt'] = toJson(manifest);
    files['web/templates/object.yaml'] = '{{ .Files.Get "object.txt" }}';
  }
  if (applier === 'flux-helm') files['release.json'] = toJson(RELEASE);
  return Object.entries(files).map(([name, text]) => ({ name, text }));
}

const isConflict = (error: string) => error.endsWith(' FieldManagerConflict');

/** The same answer, short enough to record. */
export function digested({ errors, refusal, warnings, stored }: Verdict): Verdict {
  const digest = hash('sha1', fingerprint(stored)).slice(0, 12);
  return { errors, refusal: refusal?.slice(0, 80), warnings, stored: { digest } };
}

/** How our answer differs from the server's, if it does. */
export async function disagreement(question: Question, theirs: Verdict) {
  const { applier, manifest, baseline } = question;
  const { documents } = await createAnalyzer().analyze(filesFor(question), {
    update: applier === 'kubectl' ? 'server-side' : undefined,
    baselines: baseline && [toJson(baseline)],
    serviceRanges: [SERVICE_RANGE],
    defaultAdmission: false,
  });
  const document = documents.findLast(({ kind }) => kind === manifest.kind);
  if (!document) throw new Error(`There is no answer for ${toJson(manifest)}.`);
  const claims = itemsAt(document.stored, ['spec', 'volumeClaimTemplates']).length;
  const ours = withoutClaimOrder(ourVerdict(document), claims);
  // The server stops at conflicts. We also say what it would find next.
  if (theirs.errors.some(isConflict) && ours.errors.some(isConflict))
    ours.errors = ours.errors.filter(isConflict);
  const isDigest = isAccepted(theirs) && 'digest' in theirs.stored;
  return compare(withoutClaimOrder(theirs, claims), isDigest ? digested(ours) : ours);
}
