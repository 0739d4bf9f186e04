import { NOTHING } from '../../base/collections.ts';
import { type Finding, findingAt } from '../../base/finding.ts';
import type { Path } from '../../base/path.ts';
import type { Manifest } from '../read/documents.ts';
import type { Spot } from '../trace/spot.ts';
import { descend, type Traced } from '../trace/traced.ts';
import { fail } from './fault.ts';
import { NAME } from './metadata.ts';
import { identify, type ResourceId } from './identity.ts';
import { reconcile, type Twins } from './twins.ts';

/** What one patch did to one object. */
export interface AppliedPatch {
  /** Its entry in the kustomization. */
  listing: Traced;
  /** A strategic merge patch, or the list of a JSON patch. */
  patch: Traced;
  /** It changes other objects too. */
  isShared: boolean;
  before: Traced;
  after: Traced;
}

/** A generator or transformer, as `buildMetadata` names it. */
export interface Configured {
  file: string;
  kind: string;
  name?: string;
  namespace?: string;
}

/** What kustomize keeps in annotations of its own while it builds, and so loses with them. */
export interface Bookkeeping {
  /** What it has been called, the first name first. */
  earlier: readonly ResourceId[];
  prefixes: readonly string[];
  suffixes: readonly string[];
  /** The entry that generated it. */
  generator: Traced | undefined;
  needsHash: boolean;
  fromChart: boolean;
}

/** An object on its way through a build. It never changes, so builds can share it. */
export interface Resource extends Bookkeeping {
  body: Traced;
  id: ResourceId;
  /** Where it is declared. */
  home: Spot;
  /** Tells it from the others of its file, and outlasts edits of its values. */
  tag: string;
  /** The file that holds it, or what generated it. */
  origin: string | Configured;
  flaws: Manifest['flaws'];
  /** Kinds without a namespace, from a custom schema. */
  clusterKinds: ReadonlySet<string> | undefined;
  twins: readonly Twins[];
  /** The `vars` that read it. */
  vars: readonly string[];
  patches: readonly AppliedPatch[];
  /** What a patch would meet that came last in the target's own `patches`. */
  patchable?: Pick<Resource, 'body' | 'id'>;
  transformers: readonly Configured[];
  /** What cannot be known about it. */
  doubts: readonly Finding[];
}

export const NO_BOOKKEEPING: Bookkeeping = {
  earlier: NOTHING,
  prefixes: NOTHING,
  suffixes: NOTHING,
  generator: undefined,
  needsHash: false,
  fromChart: false,
};

export function resourceOf(
  { body, flaws }: Manifest,
  ordinal: number | string,
  clusterKinds?: ReadonlySet<string>,
): Resource {
  const { file } = body.by.document;
  return {
    body,
    id: identify(body.value, clusterKinds),
    home: body.by,
    tag: `${file} ${ordinal}`,
    origin: file,
    flaws,
    clusterKinds,
    twins: NOTHING,
    vars: NOTHING,
    patches: NOTHING,
    transformers: NOTHING,
    doubts: NOTHING,
    ...NO_BOOKKEEPING,
  };
}

export function withBody(resource: Resource, body: Traced): Resource {
  if (body === resource.body) return resource;
  const id = identify(body.value, resource.clusterKinds);
  const { twins } = resource;
  const { group, version } = id;
  const moved = group !== resource.id.group || version !== resource.id.version;
  const earlier = moved
    ? resource.earlier.map((old) => ({ ...old, group, version }))
    : resource.earlier;
  return { ...resource, body, id, earlier, ...(twins.length > 0 && reconcile(body, twins)) };
}

/** Notes its present name, so that what refers to it by that name still finds it. */
export function remembering(resource: Resource): Resource {
  const { id, earlier } = resource;
  if (earlier.length > 0 && [id, ...earlier].some(({ name }) => !name))
    fail(descend(resource.body, NAME).by, 'This leaves the object without a name.');
  return { ...resource, earlier: [...earlier, { ...id, namespace: id.scope }] };
}

export const firstId = ({ earlier, id }: Resource) => earlier[0] ?? id;

export const wasEver = ({ id, earlier }: Resource, test: (id: ResourceId) => boolean) =>
  test(id) || earlier.some(test);

export const hasBookkeeping = ({ earlier, generator, fromChart }: Resource) =>
  earlier.length > 0 || generator !== undefined || fromChart;

export function doubting(resource: Resource, message: string, path: Path = []): Resource {
  const doubt = findingAt('unchecked', 'KustomizeUnavailable', path, message);
  const isKnown = resource.doubts.some(({ field }) => field === doubt.field);
  return isKnown ? resource : { ...resource, doubts: [...resource.doubts, doubt] };
}
