import type { Finding } from '../base/finding.ts';
import { isObject, type JsonObject, stringAt, valueAt } from '../base/json.ts';
import { type Dropped, type Traced, tracedChild, Tracer } from '../origins/trace.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import type { Cluster } from './cluster.ts';
import { review, type Submission } from './review.ts';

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

/** The Pod that a workload's controller would send, without the labels that it adds. */
function podOf(workload: JsonObject, template: JsonObject): JsonObject {
  const metadata = {
    generateName: `${stringAt(workload, ['metadata', 'name']) ?? 'pod'}-`,
    namespace: stringAt(workload, ['metadata', 'namespace']),
    labels: valueAt(template, ['metadata', 'labels']),
    annotations: valueAt(template, ['metadata', 'annotations']),
    finalizers: valueAt(template, ['metadata', 'finalizers']),
  };
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec: template.spec };
}

function tracePod(owner: JsonObject, root: Traced, cluster: Cluster): Origins | undefined {
  const path = podTemplatePath(owner);
  const template = path?.length ? valueAt(owner, path) : undefined;
  const traced = path?.reduce<Traced | undefined>((at, key) => at && tracedChild(at, key), root);
  if (!traced || !isObject(template)) return undefined;
  const written = podOf(owner, template);
  const tracer = new Tracer(traced);
  tracer.step('server', written);
  const submission = { written, owner, listed: false, sourceText: () => '', step: tracer.step };
  const { findings } = review(submission, cluster);
  return { root: tracer.root, dropped: tracer.dropped, findings };
}

/** Reviews an object again, with a look at it after each step. Absent for a kind that is not served. */
export function traceOrigins(submission: Submission, cluster: Cluster): TracedObject | undefined {
  const tracer = Tracer.of(submission.written);
  const { stored, findings } = review({ ...submission, step: tracer.step }, cluster);
  if (!stored) return undefined;
  const { root, dropped } = tracer;
  return { object: { root, dropped, findings }, pod: tracePod(stored, root, cluster) };
}
