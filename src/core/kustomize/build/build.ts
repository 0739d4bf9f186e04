import { LimitError } from '../../base/limits.ts';
import { joinPath } from '../../render/paths.ts';
import type { Target } from '../../render/renderer.ts';
import { startOf } from '../../render/source-findings.ts';
import { afterArgo, argoDelivery } from '../gitops/argo.ts';
import { type BuildOuter, objectAt } from '../gitops/definer.ts';
import { afterFlux, fluxDelivery } from '../gitops/flux.ts';
import { deliveredSettings } from '../gitops/settings.ts';
import { readKustomization } from '../read/kustomization.ts';
import { kustomizationsIn } from '../read/loader.ts';
import { listIn, type Traced } from '../trace/traced.ts';
import { accumulate } from './accumulate.ts';
import { fail, sourceFinding } from './fault.ts';
import { finish } from './finish.ts';
import { Layer } from './layer.ts';
import type { Session } from './session.ts';
import { Stock } from './stock.ts';

/** A target, built. */
export interface Build {
  stock: Stock;
  /** Absent if its kustomization cannot be read. */
  top?: Layer;
  /** The folder's own kustomization. */
  written?: Traced;
  /** The part of a Flux or Argo CD object that is like a kustomization. */
  definer?: Traced;
}

function run(built: Build, session: Session, folder: string, settings: Traced): Layer {
  session.tracksTransformers = listIn(settings, 'buildMetadata').length > 0;
  const top = (built.top = new Layer(session, built.stock, folder, settings));
  accumulate(top);
  finish(top);
  return top;
}

function buildInto(
  built: Build,
  session: Session,
  { folder, definedBy }: Target,
  buildOuter: BuildOuter,
): void {
  const { stock } = built;
  const tree = stock.inputs.watch(session.tree);
  if (!definedBy || kustomizationsIn(tree, folder).length > 0)
    built.written = readKustomization(
      session.memory.reader,
      tree,
      folder,
      startOf(joinPath(folder, 'kustomization.yaml')),
    );
  if (!definedBy) {
    if (built.written) run(built, session, folder, built.written);
    return;
  }

  const object =
    objectAt(definedBy, session, stock, buildOuter) ??
    fail(
      startOf(definedBy.file),
      `The ${definedBy.kind} ${definedBy.name}, which defines this target, is not there.`,
      { source: 'unchecked' },
    );
  const isFlux = definedBy.kind === 'Kustomization';
  const delivery = isFlux
    ? fluxDelivery(object, tree, folder)
    : argoDelivery(object, definedBy.source, tree, folder);
  built.definer = delivery.overlay;
  session.isRestricted = delivery.isRestricted;
  const top = run(built, session, folder, deliveredSettings(delivery, built.written));
  if (!isFlux) return afterArgo(top, object);
  const sources = (definedBy.variables ?? []).flatMap(
    (address) => objectAt(address, session, stock, buildOuter) ?? [],
  );
  afterFlux(top, delivery.overlay, sources);
}

export function build(session: Session, target: Target, buildOuter: BuildOuter): Build {
  const built: Build = { stock: new Stock() };
  const { stock } = built;
  try {
    stock.gather(() => buildInto(built, session, target, buildOuter));
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const at = built.top?.settings.by ?? startOf(joinPath(target.folder, 'kustomization.yaml'));
    stock.resources = [];
    stock.findings.push(sourceFinding(at, error.message, { source: 'unchecked', reason: 'Limit' }));
  }
  return built;
}
