import { labelValue } from '../../../base/formats.ts';
import { isEmpty } from '../../../base/json.ts';
import { isEmptySelector } from '../../../base/selectors.ts';
import { isSidecar } from '../../../pod/context.ts';
import { validateNewPod } from '../../../pod/validate.ts';
import { Cursor, HERE, type Rule } from '../../../rules/cursor.ts';
import { validateIntOrPercent } from '../../../rules/int-or-percent.ts';
import { validateAnnotations, validateLabelSelector } from '../../../rules/labels.ts';
import { inField } from '../../../rules/within.ts';
import type * as api from '../../../schema/generated/types.ts';
import { sidecarsOf } from '../defaults.ts';
import type * as kruise from '../types.ts';
import type { Context } from './context.ts';
import { WEBHOOK_LENIENCY } from './pods.ts';
import { refuseConflicts } from './sidecar-conflicts.ts';
import { validateInitSidecar, validateSidecar } from './sidecars.ts';
import { validatePriority, validateScatter } from './updates.ts';

type Spec = kruise.SidecarSetSpec;

/** Stands for the pod's own container in a set that has only init containers. */
const APP: api.Container = {
  name: 'test',
  image: 'busybox',
  imagePullPolicy: 'IfNotPresent',
  terminationMessagePolicy: 'File',
  resources: {},
};

const validateSelector: Rule<api.LabelSelector> = (selector, at) => {
  validateLabelSelector(selector, at);
  if (isEmptySelector(selector)) {
    at.invalid(HERE, 'An empty selector is not allowed here. Add a label or an expression.');
  }
};

const validateUpdateStrategy: Rule<kruise.Kruise<'SidecarSetUpdateStrategy'>, Spec> = (
  { type, selector, partition = 0 },
  at,
  spec,
) => {
  if (type !== 'RollingUpdate') return;
  if (spec.initContainers?.some(isSidecar)) {
    const message =
      'Kruise cannot roll out an init container with restartPolicy: Always. Set updateStrategy.type to NotUpdate.';
    at.as('').required('type', message, {
      fixes: [{ ...at.fixTo('type', 'NotUpdate', false), title: 'Set the type to NotUpdate' }],
    });
  }
  if (selector && partition !== 0) {
    at.as(() => 'updateStrategy').invalid(
      'partition',
      'Limit the update either with partition or with selector, not both.',
    );
  }
  at.field('selector', validateSelector);
  at.field('partition', validateIntOrPercent);
  at.field('maxUnavailable', validateIntOrPercent);
  at.field('priorityStrategy', validatePriority);
  at.field('scatterStrategy', validateScatter);
};

const validateRevision: Rule<kruise.Kruise<'SidecarSetRevision'>> = (
  { revisionName, customVersion },
  at,
) => {
  at.oneOf('policy', ['Always', 'Partial']);
  if (revisionName === undefined && customVersion === undefined) {
    return at
      .as(() => 'revision')
      .invalid(HERE, 'Give a revisionName or a customVersion.', { onKey: true });
  }
  const message =
    'This revision must exist, which takes a cluster to check. Pods are shown with the sidecars written here.';
  at.report('unchecked', 'NeedsCluster', HERE, message, { onKey: true });
};

const validateInjectionStrategy = inField('revision', validateRevision);

const validatePatch: Rule<kruise.MetadataPatch, Set<string>> = ({ annotations }, at, seen) => {
  const list = () => 'spec.patchPodMetadata';
  if (isEmpty(annotations)) {
    at.as(list).required('annotations', 'Add an annotation, or remove this patch.');
  }
  at.as(() => 'patchPodMetadata.annotations').field('annotations', validateAnnotations);
  for (const key in annotations) {
    if (seen.has(key)) {
      at.as(list).required(
        ['annotations', key],
        'An earlier patch has this annotation. Remove one.',
        { onKey: true },
      );
    }
    seen.add(key);
  }
};

/** The set's containers and volumes have the same paths as a Pod's. They get no further defaults. */
function validateAsPod({ initContainers, containers = [], volumes }: Spec, at: Cursor<Spec>): void {
  const spec = {
    initContainers,
    containers: containers.length > 0 ? containers : [APP],
    volumes,
    dnsPolicy: 'ClusterFirst',
    restartPolicy: 'Always',
    serviceAccountName: 'default',
    terminationGracePeriodSeconds: 30,
  };
  const pod: api.PodTemplateSpec = { metadata: { name: 'test' }, spec };
  const mark = at.findings.length;
  validateNewPod(pod, new Cursor(pod, undefined, at.gates, at.findings), WEBHOOK_LENIENCY);
  // A SidecarSet has no place for the pod's other fields, so writing one there cures nothing.
  for (const finding of at.findings.slice(mark)) {
    if (!(String(finding.path[1]) in spec)) finding.fixes = undefined;
  }
}

function validateContainersUpdate({ containers = [] }: Spec, old: Spec, at: Cursor<Spec>): void {
  const before = new Map(old.containers?.map((sidecar) => [sidecar.name, sidecar]));
  containers.forEach(({ name, upgradeStrategy }, index) => {
    const upgradeType = before.get(name)?.upgradeStrategy?.upgradeType;
    if (!before.has(name)) {
      at.as('containers.name').invalid(
        ['containers', index, 'name'],
        'An existing SidecarSet takes no new or renamed containers. Put this one in a new set.',
      );
    } else if (upgradeType && upgradeType !== upgradeStrategy?.upgradeType) {
      const where = ['containers', index, 'upgradeStrategy', 'upgradeType'];
      at.as('containers.upgradeStrategy.upgradeType').invalid(
        where,
        `upgradeType cannot change. Restore ${upgradeType}.`,
      );
    }
  });
}

export const validateSidecarSet: Rule<Spec, Context<Spec>> = (spec, at, context) => {
  const { old, gates, name, rivalsOf } = context;
  const mark = at.findings.length;
  if (!spec.selector) {
    at.required(
      'selector',
      'Say which pods get these sidecars: put their labels in selector.matchLabels.',
    );
  }
  at.field('selector', validateSelector);
  // Kruise reads the namespace as a selector for the label that holds a namespace's name.
  if (spec.namespace) at.as('namespaceSelector.matchLabels').format('namespace', labelValue);
  else at.field('namespaceSelector', validateSelector);
  at.field('injectionStrategy', validateInjectionStrategy);
  at.field('updateStrategy', validateUpdateStrategy, spec);
  at.each('initContainers', validateInitSidecar, context);
  at.each('containers', validateSidecar, context);
  if (sidecarsOf(spec).length > 0) validateAsPod(spec, at);
  else at.as('').required('containers', 'Add at least one container or init container.');

  at.each('patchPodMetadata', validatePatch, new Set<string>());
  if (spec.patchPodMetadata?.length && !gates.SidecarSetPatchPodMetadataDefaultsAllowed) {
    const message =
      'Kruise refuses these annotations unless its configuration allows them, which takes a cluster to check.';
    at.report('unchecked', 'NeedsCluster', 'patchPodMetadata', message, { onKey: true });
  }
  if (old) validateContainersUpdate(spec, old, at);
  if (at.hasErrorsSince(mark)) return;
  refuseConflicts(
    spec,
    rivalsOf?.(spec).filter(({ metadata }) => metadata.name !== name) ?? [],
    at,
  );
};
