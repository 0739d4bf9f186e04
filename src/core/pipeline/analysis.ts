import type { Level } from '../admission/pod-security/policy.ts';
import type { Cause, Diagnostic } from '../base/finding.ts';
import type { JsonObject } from '../base/json.ts';
import type { PluginOptions } from '../plugins.ts';
import type { ObjectId } from '../render/object.ts';
import type { Target } from '../render/renderer.ts';
import type { ClusterSnapshot } from '../snapshot/snapshot.ts';
import type { Range } from '../base/text.ts';
import type { Exclusion } from '../targets/exclude.ts';
import type { UpdateMode } from '../update/try-out.ts';

export type { SourceFile } from '../render/tree.ts';

/** The cluster to answer for. Plain data, so that it can be saved, shared and sent to a worker. */
export interface AnalyzeOptions extends PluginOptions {
  /** The user's own cluster, from `readSnapshot`. `version` and `gates` override its own. */
  snapshot?: ClusterSnapshot;
  /** A Kubernetes minor version, such as `1.34`. */
  version?: string;
  /** APIs that a chart sees beside the version's own. */
  apiVersions?: readonly string[];
  /** Feature gates that differ from that version's defaults. */
  gates?: Readonly<Record<string, boolean>>;
  /**
   * `false` switches off the admission plugins that a cluster has by default, such as
   * ServiceAccount, LimitRanger and ResourceQuota. Pod Security stays.
   */
  defaultAdmission?: boolean;
  /** The Pod Security level of every namespace, unless a Namespace among the objects sets its own. */
  podSecurity?: Level;
  /**
   * The ranges that cluster IPs come from, such as `10.96.0.0/12`, the primary one first. Without
   * them, a Service that names its cluster IP or needs IPv6 reads as unchecked.
   */
  serviceRanges?: readonly string[];
  /** Advice to leave out: a rule's name, or `Rule:Kind/name` for one object. */
  silence?: readonly string[];
  /** YAML or JSON texts of objects that already exist. A manifest of one of them is checked as an update. */
  baselines?: readonly string[];
  /** How objects are sent. By default as their target's program does: `server-side` for Helm and Flux, `apply` for kubectl. */
  update?: UpdateMode;
  /** Targets beside those that the files define, such as a chart with other values. One replaces its namesake. */
  targets?: readonly Target[];
  /** Files to leave out, unless a target that is not excluded is made from them. */
  exclude?: Exclusion;
}

/** `unchecked`: nothing we checked is wrong, but the server would check more. */
export type Verdict = 'accepted' | 'rejected' | 'unchecked';

/** One object: a YAML document, an item of a `List`, or a document that could not be read. */
export interface AnalyzedDocument {
  id: ObjectId;
  /** The `id` of its target. That of the plain files is empty. */
  target: string;
  file: string;
  /** The whole YAML document that holds the object, or what declares a rendered one. */
  range: Range;
  /** Its position among that document's objects: 0, unless the document is a `List`. */
  item: number;
  apiVersion: string;
  kind: string;
  name: string;
  /** As written, so it may be empty. */
  namespace: string;
  verdict: Verdict;
  /** For some that are `unchecked`: the kind is known by its schema alone, or not at all. */
  uncheckedAs?: 'schemaOnly' | 'unknown';
  /** It is not rejected, but admission would refuse some or all of its pods. */
  podsRefused: boolean;
  /** For a workload whose pods a quota does not hold: how many can be created. */
  podsThatFit?: number;
  /** The server's answer, entry by entry. */
  errors: readonly Cause[];
  warnings: readonly Cause[];
  /** The object as kubectl reads it. Absent if it could not be read. */
  written?: JsonObject;
  /** The object as the cluster would keep it, were it valid. Absent for a kind we do not know. One that the catalogue knows gets no defaults. */
  stored?: JsonObject;
  /** For a workload whose pods admission changes: one of them, as stored. */
  pod?: JsonObject;
  /** The one of `baselines` that it was checked against, as read. */
  baseline?: JsonObject;
}

/** An overlay or chart. */
export interface AnalyzedTarget {
  target: Target;
  /** `failed` where the real program refuses it, and `partial` where some of it cannot be had. */
  build: 'whole' | 'partial' | 'failed';
  /** The files that it is made from. */
  reads: ReadonlySet<string>;
}

export interface Analysis {
  documents: AnalyzedDocument[];
  diagnostics: Diagnostic[];
  targets: AnalyzedTarget[];
}
