import { type Finding, findingAt, isError } from '../../base/finding.ts';
import { type JsonObject, valueAt } from '../../base/json.ts';
import { DEFAULT_NAMESPACE } from '../../base/well-known.ts';
import type { Step } from '../../origins/trace.ts';
import { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest, Kind } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { decode, type Decoded } from '../../schema/decode.ts';
import type { KindId } from '../../schema/table.ts';
import { explainUnservedKind } from '../../schema/unserved-kind.ts';
import { keepsCopy, modeOf } from '../../update/applier.ts';
import { type Applied, kubectlApply } from '../../update/apply.ts';
import { isLive } from '../../update/last-applied.ts';
import type { Review, UpdateMode } from '../../update/try-out.ts';
import { isEncrypted } from '../../yaml/encrypted.ts';
import { aside, type Cluster, kindIn } from './cluster.ts';
import { type Manifest, withDecoding } from './decode-findings.ts';
import { reviewEncrypted } from './encrypted.ts';
import { type Identity, identityOf } from '../../schema/identity.ts';
import { isBeyondAnyRequest, REQUEST_TOO_LARGE, sizeFinding } from './size.ts';
import { prepareAndValidate } from './store.ts';

export interface Submission extends Manifest {
  /** That of `written`, if it is at hand. */
  identity?: Identity;
  /** It is known to be far from every limit on size. */
  isSmall?: boolean;
  /** The object that it would update. */
  baseline?: JsonObject;
  /** It is what a server-side apply has made of the baseline. */
  isMerged?: boolean;
  /** The workload whose pod it is. */
  owner?: JsonObject;
  /** Is shown the object after each step that may change it. */
  step?: Step;
}

function missingKey(key: 'apiVersion' | 'kind', example: string): Finding {
  const message = `Every object needs ${key} at the top level, as in “${key}: ${example}”.`;
  return findingAt('error', 'MissingKind', [key], message);
}

function otherVersionBaseline(baseline: JsonObject): Finding {
  const message = `The baseline is in ${identityOf(baseline).apiVersion}, so this is checked as a new object. Give the baseline in the same API version.`;
  return findingAt('unchecked', 'BaselineVersion', ['apiVersion'], message);
}

function explainUnserved(
  id: KindId,
  written: JsonObject,
  { plugins, schema, live, surroundings }: Cluster,
): Finding {
  const known = plugins
    .map((plugin) => plugin.explainUnserved?.(id, written, schema, surroundings))
    .find(Boolean);
  const finding = known ?? explainUnservedKind(id, schema);
  return live?.explainUnserved(id, finding, surroundings) ?? finding;
}

function decodeAndDefault(
  written: JsonObject,
  kind: Kind,
  { gates }: Cluster,
  step?: Step,
  old?: KubernetesObject,
  isServerSide = false,
) {
  const { object, faults, ignored }: Decoded =
    kind.decode?.(written, isServerSide) ?? decode(written, kind.shape);
  // The one boundary at which JSON becomes a generated type.
  const typed = object as KubernetesObject;
  step?.('canonical', typed);
  kind.strategy?.defaults?.(typed, gates, old);
  step?.(kind.defaultsBy ?? 'default', typed);
  return { object: typed, faults, ignored };
}

/** Says whether findings must be traced back to the manifest. */
function mutate(
  request: AdmissionRequest,
  cluster: Cluster,
  findings: Finding[],
  step?: Step,
): boolean {
  const { kind, gates, old, object: sent } = request;
  const isFilledIn = fillIn(request, cluster, findings);
  function take(mutated: JsonObject | undefined): void {
    if (!mutated) return;
    const { object, faults } = decodeAndDefault(mutated, kind, cluster, step, old);
    // A kind may be stored as it was sent, but never with a field that the server prunes.
    request.object =
      faults.length > 0 ? decodeAndDefault(object, kind, cluster, step, old).object : object;
  }
  for (const plugin of cluster.plugins)
    take(plugin.mutate?.(request, new Cursor(request.object, kind.shape, gates, findings)));
  if (request.object === sent) return isFilledIn;
  // So a container that a webhook has added gets its limits and its token too.
  if (!findings.some(isError)) fillIn(request, cluster, findings);
  if (!findings.some(isError)) take(request.mutateAgain?.());
  return true;
}

function fillIn(request: AdmissionRequest, { plugins, gates }: Cluster, findings: Finding[]) {
  let isChanged = false;
  for (const plugin of plugins) {
    if (plugin.fillIn?.(request, new Cursor(request.object, request.kind.shape, gates, findings)))
      isChanged = true;
  }
  return isChanged;
}

/** A baseline that never came from a cluster stands for the object that creating it would leave. */
function storedBaseline(baseline: JsonObject, kind: Kind, cluster: Cluster): KubernetesObject {
  const { object } = decodeAndDefault(baseline, kind, cluster);
  if (kind.namespaced) object.metadata.namespace ??= DEFAULT_NAMESPACE;
  if (isLive(baseline)) return object;
  const status = valueAt(object, ['status']);
  const { gates, surroundings } = cluster;
  const request = { kind, object, old: undefined, gates, surroundings };
  mutate(request, cluster, []);
  prepareAndValidate(request, cluster, new Cursor(request.object, kind.shape, gates));
  return baseline.status ? Object.assign(request.object, { status }) : request.object;
}

/** Gives nothing where the manifest is sent as it is. */
function apply(
  mode: UpdateMode,
  { written, baseline, isMerged }: Submission,
  kind: Kind,
  old: KubernetesObject | undefined,
  cluster: Cluster,
): Applied | undefined {
  const { applier, serverSideApply } = cluster;
  if (mode === 'apply')
    return baseline && old && kubectlApply(written, baseline, old, kind, keepsCopy(applier));
  if (mode === 'replace' || isMerged) return undefined;
  if (!serverSideApply) throw new Error('Server-side apply has not been loaded.');
  const accepts = (object: JsonObject) =>
    !review({ written: object, baseline, isMerged: true }, aside(cluster), true).findings.some(
      isError,
    );
  return serverSideApply({ written, kind, applier, baseline, old, accepts });
}

/** The server's order for one object: merge, decode, default, mutate, prepare, validate, warn, admit. */
export function review(submission: Submission, cluster: Cluster, isReplay = false): Review {
  const { written, baseline, owner, step } = submission;
  // A workload's pod is no larger than the workload, which has been measured.
  const isSmall = submission.isSmall ?? owner !== undefined;
  const identity = submission.identity ?? identityOf(written);
  if (!identity.kind) return { findings: [missingKey('kind', 'Deployment')] };
  if (!identity.apiVersion) return { findings: [missingKey('apiVersion', 'apps/v1')] };
  if (!isSmall && isBeyondAnyRequest(written)) return { findings: [REQUEST_TOO_LARGE] };
  if (isEncrypted(written)) {
    return reviewEncrypted(written, (decrypted) =>
      review({ ...submission, written: decrypted }, cluster, true),
    );
  }
  const kind = kindIn(cluster, identity);
  if (!kind) return { findings: [explainUnserved(identity, written, cluster)] };

  const { gates, plugins, surroundings } = cluster;
  const isUpdate = baseline?.apiVersion === identity.apiVersion;
  // A controller creates its pods, however the workload was sent.
  const mode = owner ? 'replace' : modeOf(cluster, written);
  const isServerSide = mode === 'server-side';
  const isFirstApply = !isUpdate && mode === 'apply' && keepsCopy(cluster.applier);
  const tooLarge = isSmall ? undefined : sizeFinding(written, kind, isFirstApply);
  if (tooLarge?.source === 'error') return { findings: [tooLarge] };
  const old = isUpdate ? storedBaseline(baseline, kind, aside(cluster)) : undefined;
  const applied = apply(mode, submission, kind, old, cluster);
  if (applied && old) step?.('baseline', applied.merged);
  const sent = decodeAndDefault(applied?.merged ?? written, kind, cluster, step, old, isServerSide);
  const request: AdmissionRequest = {
    kind,
    object: sent.object,
    old,
    gates,
    owner,
    surroundings,
    credit: step,
  };
  const findings: Finding[] = [];
  const isMutated = mutate(request, cluster, findings, step);

  const mark = findings.length;
  const at = new Cursor(request.object, kind.shape, gates, findings);
  prepareAndValidate(request, cluster, at, step);
  for (const plugin of plugins) plugin.admit?.(request, at);
  if (!isReplay && isMutated && cluster.blameAuthors && findings.length > mark) {
    findings.push(...cluster.blameAuthors(findings.splice(mark), submission, cluster));
  }

  if (tooLarge) findings.push(tooLarge);
  if (baseline && !isUpdate) findings.push(otherVersionBaseline(baseline));

  // Only the manifest's own faults have a place in its text, and not those of the merge.
  const hasFaults = sent.faults.length > 0 || sent.ignored?.paths.length;
  const decoded =
    applied && old && hasFaults
      ? decodeAndDefault(written, kind, cluster, undefined, undefined, isServerSide)
      : sent;
  let all = withDecoding(applied?.explain(findings) ?? findings, decoded, kind, submission);
  if (hasFaults) for (const plugin of plugins) all = plugin.explainUnknown?.(all, written) ?? all;
  return { findings: all, stored: request.object, previous: old, shape: kind.shape, mode };
}
