import type { Author } from '../base/author.ts';
import type { Finding } from '../base/finding.ts';
import type { Gates, Overrides } from '../base/gates.ts';
import type { JsonObject } from '../base/json.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import type { Decoded } from '../schema/decode.ts';
import type { Schema as OpenApiSchema } from '../schema/openapi/schema.ts';
import type { KindId, KindSchema, Schema } from '../schema/table.ts';
import type { Traits } from '../schema/traits.ts';
import type { Cursor } from './cursor.ts';
import type { KubernetesObject, Strategy } from './strategy.ts';
import type { ObjectsByKind, Surroundings } from './surroundings.ts';

/** All that the pipeline knows about one kind. */
export interface Kind extends KindSchema {
  /** Absent for a kind that is checked by schema only. */
  strategy?: Strategy;
  /** Who applies the strategy's defaults, if not the API server. */
  defaultsBy?: Author;
  /** For a kind of the catalogue: the release whose schema stands in for its definition. */
  release?: string;
  /** For a kind that the server does not decode into Go types. */
  decode?(written: JsonObject, isServerSide?: boolean): Decoded;
  /** The schema of a kind that a CustomResourceDefinition describes. */
  openApi?: OpenApiSchema;
}

export interface AdmissionRequest {
  kind: Kind;
  object: KubernetesObject;
  /** The stored object, on an update. */
  old: KubernetesObject | undefined;
  gates: Gates;
  /** For a pod that a workload would create: that workload, as stored. */
  owner?: JsonObject;
  surroundings: Surroundings;
  /**
   * For `mutate` to call after each author's changes, with the whole object as it then stands.
   * It is only set while origins are traced, so write `request.credit?.(…)`.
   */
  credit?: (author: Author, object: JsonObject) => void;
  /** Set by a `mutate` that wants to see the object once more, if anything changes it. */
  mutateAgain?: () => JsonObject | undefined;
}

/** An object of a target, with the answer that it gets by itself. */
export interface Reviewed {
  member: Member;
  verdict: string;
  problems: readonly Finding[];
  stored: JsonObject | undefined;
  pod: JsonObject | undefined;
  baseline: JsonObject | undefined;
  /** Set where some of it did not decode. */
  guessed: object | undefined;
}

/** What the objects before one change about its answer. */
export interface Amendment {
  findings: Finding[];
  stored?: JsonObject;
  podsThatFit?: number;
}

/** What a cluster adds to the bare API server: more kinds, and admission. It holds no objects, but looks them up. */
export interface Plugin {
  /** Loads the code that only some objects need, before they are looked up. */
  loadFor?(objects: ObjectsByKind): Promise<void>;
  /** The rules of built-in kinds. */
  strategies?: readonly Strategy[];
  kind?(apiVersion: string, kind: string, surroundings: Surroundings): Kind | undefined;
  /** Why it does not serve a kind, where it knows better than the bare server. */
  explainUnserved?(
    id: KindId,
    written: JsonObject,
    schema: Schema,
    surroundings: Surroundings,
  ): Finding | undefined;
  /** The same findings, with better help for those about unknown fields. */
  explainUnknown?(findings: Finding[], written: JsonObject): Finding[];
  /**
   * The server's own mutation, which changes the object in place. It runs before any `mutate`, and
   * again if one changed the object. Says whether findings must be traced back to the manifest.
   */
  fillIn?(request: AdmissionRequest, at: Cursor<KubernetesObject>): boolean;
  /** Returns a changed copy, which is then decoded and defaulted again, or nothing to leave it be. */
  mutate?(request: AdmissionRequest, at: Cursor<KubernetesObject>): JsonObject | undefined;
  /** Whether the pod that a stored workload makes meets something in admission that its template does not show. */
  followsPod?(pod: JsonObject, surroundings: Surroundings, owner: JsonObject): boolean;
  /** Whether the workspace or the cluster has a rule for a resource, such as `replicasets`. */
  watches?(plural: string, surroundings: Surroundings): boolean;
  /** Sees the object as it would be stored. */
  admit?(request: AdmissionRequest, at: Cursor<KubernetesObject>): void;
  /** Our advice on a whole target. It is asked for each object, so it must remember its answer. */
  advise?(index: ReferenceIndex): ReadonlyMap<Member, readonly Finding[]>;
  /** Sees a whole target in the order of applying. It runs at each edit, so it must be quick. */
  admitInOrder?(
    objects: readonly Reviewed[],
    surroundings: Surroundings,
  ): ReadonlyMap<Reviewed, Amendment>;
}

/** An option, with its flag on the command line. */
export interface PluginOption {
  option: string;
  flag: string;
}

/** All that is known of a plugin before its code loads, which is once a workspace has an object of its API group. */
export interface Extension<Options> {
  title: string;
  kinds: readonly Traits[];
  /** For each `type` of its authors, what it means that one has written a value. */
  authors: Readonly<Record<string, string>>;
  /** Its values, each with its wording. The first is the default. */
  choice?: PluginOption & { label: string; values: Readonly<Record<string, string>> };
  /** Its feature gates, which count with the default choice. */
  gates?: PluginOption & { defaults: Overrides; notes: Readonly<Record<string, string>> };
  load(options: Options): Promise<Plugin>;
  /** Its kinds as forms and the editor need them, without the rules. */
  loadSchema(options: Options): Promise<Schema>;
}
