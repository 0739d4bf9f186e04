import type { SourceFinding } from '../../render/renderer.ts';
import { decode, type Strictness } from '../read/decode.ts';
import type { Manifest, YamlText } from '../read/documents.ts';
import { Loader } from '../read/loader.ts';
import type { Spot } from '../trace/spot.ts';
import { made, textIn, type Traced } from '../trace/traced.ts';
import { type FaultDetails, sourceFinding } from './fault.ts';
import { type Configured, doubting, type Resource, resourceOf, withBody } from './resource.ts';
import { ANNOTATIONS, withTextMap } from './metadata.ts';
import type { Session } from './session.ts';
import type { Stock } from './stock.ts';

/** What copying an object's way to one field costs, in steps. */
const STEPS_PER_CHANGE = 4;

/** One kustomization or component at work. */
export class Layer {
  readonly session: Session;
  readonly stock: Stock;
  readonly folder: string;
  readonly settings: Traced;
  /** The one that includes it. */
  readonly above: Layer | undefined;
  readonly loader: Loader;

  constructor(session: Session, stock: Stock, folder: string, settings: Traced, above?: Layer) {
    this.session = session;
    this.stock = stock;
    this.folder = folder;
    this.settings = settings;
    this.above = above;
    this.loader = new Loader(stock.inputs.watch(session.tree), folder, session.isRestricted);
  }

  get isComponent(): boolean {
    return textIn(this.settings, 'kind') === 'Component';
  }

  /** Its own namespace, or the nearest above it. */
  get namespace(): string {
    return textIn(this.settings, 'namespace') || (this.above?.namespace ?? '');
  }

  manifests(yaml: YamlText, role: string): Manifest[] {
    return this.session.memory.reader.manifests(yaml, role, this.folder);
  }

  resourceOf(manifest: Manifest, ordinal: number | string): Resource {
    this.session.hasObjects = true;
    return resourceOf(manifest, ordinal, this.session.schema?.clusterKinds);
  }

  /** The settings in the file that `mention` names, as one of the types in `shapes.ts`. */
  load(mention: Traced, type = 'any', strictness?: Strictness): Traced {
    const file = this.loader.file(mention);
    const written = this.session.memory.reader.settings(file, mention.by.role, this.folder);
    return decode(written ?? made(null, mention.by), type, strictness);
  }

  /** Replaces each object, or with nothing drops it. A fault leaves all as they were. */
  change(change: (resource: Resource) => Resource | undefined): void {
    const next: Resource[] = [];
    for (const resource of this.stock.resources) {
      const changed = change(resource);
      this.session.spend(changed === resource ? 1 : STEPS_PER_CHANGE);
      if (changed) next.push(changed);
    }
    this.stock.resources = next;
  }

  /** A generator or transformer that the kustomization itself configures. */
  configured(kind: string): Configured {
    return { file: this.settings.by.document.file, kind };
  }

  /** Runs one transformer. If it needs what cannot be had, any object may be different. */
  transform(by: Configured, transformer: () => void): void {
    this.doubtAfter(this.stock.attempt(transformer));
    if (this.session.tracksTransformers)
      this.change((resource) => ({
        ...withBody(resource, withTextMap(resource.body, ANNOTATIONS)),
        transformers: [...resource.transformers, by],
      }));
  }

  doubtAfter(fault: SourceFinding | undefined): void {
    if (fault?.source !== 'unchecked') return;
    const message = `Something in ${fault.file} that is not fetched or run may change this object.`;
    this.change((resource) => doubting(resource, message));
  }

  /** A component is written for many bases, so it is no mistake if a part of it finds nothing to do. */
  adviseIdle(at: Spot, message: string, details: FaultDetails): void {
    if (!this.isComponent && !this.stock.isPartial) this.advise(at, message, details);
  }

  advise(at: Spot, message: string, details: FaultDetails): void {
    this.stock.findings.push(sourceFinding(at, message, { source: 'advice', ...details }));
  }
}
