// What Helm, Flux and Argo CD do with an object, beyond what `kubectl apply --prune` would.
import { sameItems } from '../base/collections.ts';
import { itemsAt, type JsonObject, stringAt, stringOf, valueAt } from '../base/json.ts';
import { classify } from '../files/classify.ts';
import { PLAIN } from '../render/object.ts';
import type { Target } from '../render/renderer.ts';
import { type Entry, type Side, targetIn } from './side.ts';

const FLUX = 'kustomize.toolkit.fluxcd.io';

const annotation = ({ written }: Entry, key: string) =>
  stringAt(written, ['metadata', 'annotations', key]);

/** Flux takes its switches as labels too. */
const fluxSwitch = (entry: Entry, name: string) =>
  annotation(entry, `${FLUX}/${name}`) ??
  stringAt(entry.written, ['metadata', 'labels', `${FLUX}/${name}`]);

const hasSyncOption = (entry: Entry, option: string) =>
  annotation(entry, 'argocd.argoproj.io/sync-options')
    ?.split(',')
    .some((one) => one.trim() === option) === true;

/** The Flux or Argo CD object that defines a target. */
function definerIn(side: Side, { definedBy }: Target): Entry | undefined {
  if (!definedBy) return undefined;
  const { file, kind, name, namespace } = definedBy;
  return targetIn(side, (definedBy.within ?? PLAIN).id)?.entries.find(({ document }) =>
    sameItems(
      [document.file, document.kind, document.name, document.namespace],
      [file, kind, name, namespace],
    ),
  );
}

/** Whether deleting a Flux or Argo CD object deletes what it has applied. */
export function deletesWithIt({ apiVersion, kind, spec, metadata }: JsonObject): boolean {
  const group = stringOf(apiVersion);
  if (kind === 'Application' && group.startsWith('argoproj.io/')) {
    const finalizers = itemsAt(metadata, ['finalizers']).map(stringOf);
    return finalizers.some((one) => one.startsWith('resources-finalizer.'));
  }
  if (valueAt(spec, ['suspend']) === true) return false;
  if (kind === 'HelmRelease') return group.startsWith('helm.toolkit.fluxcd.io/');
  if (kind !== 'Kustomization' || !group.startsWith(FLUX)) return false;
  const policy = stringAt(spec, ['deletionPolicy']) ?? 'MirrorPrune';
  return policy === 'MirrorPrune' ? valueAt(spec, ['prune']) === true : policy !== 'Orphan';
}

const isInCrds = ({ owner, document }: Entry) =>
  classify(owner.side.files).get(document.file)?.role === 'chart-crd';

/** The switch with which Flux is told to leave an object that exists as it is, if any. */
export function whyNotUpdated(entry: Entry): string | undefined {
  if (entry.owner.target.renderer === 'helm') return undefined;
  if (fluxSwitch(entry, 'reconcile') === 'disabled') return `It has ${FLUX}/reconcile: disabled.`;
  const policy = ['IfNotPresent', 'Ignore'].find(
    (one) => fluxSwitch(entry, 'ssa')?.toLowerCase() === one.toLowerCase(),
  );
  return policy && `It has ${FLUX}/ssa: ${policy}.`;
}

/** Why an object that is no longer rendered stays in the cluster, if it does. `next` is the new side. */
export function whyKept(entry: Entry, next: Side): string | undefined {
  const { side, target } = entry.owner;
  const tool = target.definedBy?.kind;
  const definer = definerIn(side, target);
  const successor = definerIn(next, targetIn(next, target.id)?.target ?? target);
  if (isInCrds(entry) && tool !== 'Application')
    return 'Helm never deletes what a chart has in crds/.';
  if (target.renderer === 'helm' && tool !== 'Application') {
    if (annotation(entry, 'helm.sh/resource-policy')?.trim().toLowerCase() === 'keep')
      return 'It has helm.sh/resource-policy: keep.';
    if (annotation(entry, 'helm.sh/hook')) return 'Helm does not delete a hook that is gone.';
  }
  // Whoever marks an object for Flux or Argo CD uses that, though its definer may be elsewhere.
  const mayBeFlux = tool === 'Kustomization' || (!tool && target.renderer !== 'helm');
  const disabled = ['prune', 'reconcile'].find((name) => fluxSwitch(entry, name) === 'disabled');
  if (mayBeFlux && disabled) return `It has ${FLUX}/${disabled}: disabled.`;
  const isUninstalled = definer && !successor;
  if (tool === 'Application' || (!tool && target.renderer !== 'helm')) {
    const option = isUninstalled ? 'Delete=false' : 'Prune=false';
    if (hasSyncOption(entry, option)) return `It has the sync option ${option}.`;
    if (isUninstalled && annotation(entry, 'helm.sh/resource-policy') === 'keep')
      return 'It has helm.sh/resource-policy: keep.';
  }
  if (!definer) return undefined;
  const label = `${definer.identity.kind} ${definer.identity.name}`;
  if (successor) {
    const prunes = tool !== 'Kustomization' || valueAt(successor.written, ['spec', 'prune']);
    return prunes ? undefined : `${label} does not prune.`;
  }
  if (!deletesWithIt(definer.written)) return `${label} leaves its objects when it is deleted.`;
  return whyKept(definer, next) && `${label} is not pruned itself.`;
}

/** Who deletes an object and creates it again, where the server would refuse to update it. */
export function whoRecreates(entry: Entry): string | undefined {
  const { side, target } = entry.owner;
  const isArgo = target.definedBy?.kind === 'Application';
  if (annotation(entry, 'helm.sh/hook') && target.renderer === 'helm')
    return isArgo ? 'Argo CD' : 'Helm';
  if (annotation(entry, 'argocd.argoproj.io/hook')) return 'Argo CD';
  if (hasSyncOption(entry, 'Force=true') && hasSyncOption(entry, 'Replace=true')) return 'Argo CD';
  const isForced =
    fluxSwitch(entry, 'force') === 'enabled' ||
    valueAt(definerIn(side, target)?.written, ['spec', 'force']) === true;
  return isForced && target.renderer !== 'helm' ? 'Flux' : undefined;
}

const isTooLarge = ({ diagnostics }: Entry) =>
  diagnostics.some(({ reason }) => reason === 'TooLargeToApply');

/** What `kubectl apply` could never keep a copy of got into the cluster in another way. */
export const avoidsKubectlCopy = (before: Entry, after: Entry) =>
  isTooLarge(before) && isTooLarge(after);

/** It runs only for `helm test`. */
export const isHelmTest = (entry: Entry) =>
  /^\s*test[\w-]*\s*$/.test(annotation(entry, 'helm.sh/hook') ?? '');

/** Whether what a Flux or Argo CD object applies is among the targets, and so speaks for itself. */
export const isRenderedHere = (entry: Entry) =>
  entry.owner.side.targets.some(({ target }) => definerIn(entry.owner.side, target) === entry);
