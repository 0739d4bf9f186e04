import type { Finding } from '../base/finding.ts';
import { childOf, isObject, type Json, type JsonObject, valueAt } from '../base/json.ts';
import type { Path } from '../base/path.ts';
import {
  childrenOf,
  type Dropped,
  type Traced,
  tracedChild,
  traceNew,
  Tracer,
} from '../origins/trace.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { LAST_APPLIED } from '../update/last-applied.ts';
import type { Cluster } from './server/cluster.ts';
import { review, type Submission } from './server/review.ts';
import { podOf } from './server/workload-pod.ts';

/** A stored object, with where each of its values came from. */
export interface Origins {
  root: Traced;
  dropped: Dropped[];
  findings: Finding[];
}

export interface TracedObject {
  object: Origins;
  /** For a workload: a pod of it, as admitted. */
  pod?: Origins;
}

const tracedAt = (root: Traced, path: Path) =>
  path.reduce<Traced | undefined>((at, key) => at && tracedChild(at, key), root);

const entriesOf = ({ value }: Traced) => (value instanceof Map ? value : []);

function tracePod(owner: JsonObject, root: Traced, cluster: Cluster): Origins | undefined {
  const path = podTemplatePath(owner);
  const template = path?.length ? valueAt(owner, path) : undefined;
  const traced = path && tracedAt(root, path);
  if (!path || !traced || !isObject(template)) return undefined;
  const written = podOf(owner, path);
  // Keys keep their order, and a template has no apiVersion or kind to put first.
  const head = traceNew({ apiVersion: 'v1', kind: 'Pod' }, 'server');
  const tracer = new Tracer({
    ...traced,
    value: new Map([...entriesOf(head), ...entriesOf(traced)]),
  });
  tracer.step('server', written);
  const submission = { written, owner, step: tracer.step };
  const { findings } = review(submission, cluster);
  creditServer(tracedChild(tracer.root, 'status'));
  return { root: tracer.root, dropped: tracer.dropped, findings };
}

/** Decoding gives every object an empty status, but it is the server that owns it. */
function creditServer(traced: Traced | undefined): void {
  if (traced?.origin !== 'default') return;
  traced.origin = 'server';
  for (const child of childrenOf(traced)) creditServer(child);
}

/** On an update, what the server sets is mostly what it had. */
function creditBaseline(traced: Traced, previous: Json | undefined): void {
  if (previous === undefined) return;
  const { value } = traced;
  const isBlock = Array.isArray(value) || value instanceof Map;
  if (traced.origin === 'server' && (isBlock || value === previous)) traced.origin = 'baseline';
  if (!isBlock) return;
  for (const [key, child] of value.entries()) creditBaseline(child, childOf(previous, key));
}

/** Reviews an object again, with a look at it after each step. Absent for a kind that is not served. */
export function traceOrigins(submission: Submission, cluster: Cluster): TracedObject | undefined {
  const tracer = Tracer.of(submission.written);
  const { stored, previous, findings, mode } = review(
    { ...submission, step: tracer.step },
    cluster,
  );
  if (!stored) return undefined;
  const { root, dropped } = tracer;
  creditServer(tracedChild(root, 'status'));
  if (previous) creditBaseline(root, previous);
  // It arrives with the merged baseline, but kubectl writes it anew.
  const applied = tracedAt(root, ['metadata', 'annotations', LAST_APPLIED]);
  if (applied?.origin === 'baseline' && mode !== 'replace') applied.origin = 'server';
  return { object: { root, dropped, findings }, pod: tracePod(stored, root, cluster) };
}
