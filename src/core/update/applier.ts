import { type JsonObject, stringAt } from '../base/json.ts';
import type { FileClasses } from '../files/classify.ts';
import type { Build } from '../render/object.ts';
import { isWithin } from '../render/paths.ts';
import type { Target } from '../render/renderer.ts';
import type { UpdateMode } from './try-out.ts';

/** The program that sends a target's objects to the cluster. */
export type Applier = 'kubectl' | 'helm' | 'flux' | 'flux-helm' | 'argo' | 'argo-server-side';

export function applierOf({ renderer, definedBy }: Target): Applier {
  if (!definedBy) return renderer === 'helm' ? 'helm' : 'kubectl';
  if (definedBy.kind === 'Application') return definedBy.serverSide ? 'argo-server-side' : 'argo';
  return renderer === 'helm' ? 'flux-helm' : 'flux';
}

/** A chart's `crds/` are among the plain files, but it is the chart's installer that sends them. */
export function crdInstallers(classes: FileClasses, builds: readonly Build[]): [string, Applier][] {
  const installers: [string, Applier][] = [];
  for (const [name, { role }] of classes) {
    if (role !== 'chart-crd') continue;
    const chart = builds.find(
      ({ target }) => target.renderer === 'helm' && isWithin(name, target.folder),
    );
    installers.push([name, chart ? applierOf(chart.target) : 'helm']);
  }
  return installers;
}

/** On the client side, Helm keeps what it applied in the release, and not in an annotation. */
export const keepsCopy = (applier: Applier) => !applier.endsWith('helm');

/** The mode that the user chose, or else the applier's own. Argo CD lets each object ask for one. */
export function modeOf(
  { update, applier }: { update?: UpdateMode; applier: Applier },
  written?: JsonObject,
): UpdateMode {
  if (update) return update;
  if (!applier.startsWith('argo')) return applier === 'kubectl' ? 'apply' : 'server-side';
  const asked =
    stringAt(written, ['metadata', 'annotations', 'argocd.argoproj.io/sync-options']) ?? '';
  if (asked.includes('Replace=true')) return 'replace';
  if (asked.includes('ServerSideApply=true')) return 'server-side';
  return applier === 'argo' || asked.includes('ServerSideApply=false') ? 'apply' : 'server-side';
}
