import { isEmptySelector, selects } from '../../../base/selectors.ts';
import { listOf, quoted } from '../../../base/wording.ts';
import { type Cursor, HERE, type Rule } from '../../../rules/cursor.ts';
import { validateLabelSelector } from '../../../rules/labels.ts';
import { inField } from '../../../rules/within.ts';
import type { LabelSelector } from '../../../schema/generated/types.ts';
import type {
  NestedSpec,
  Resource,
  SubsetTemplate,
  Topology,
  UnitedDeploymentSpec as Spec,
} from '../types.ts';
import type { Context } from './context.ts';
import { requireRunning, validatePodMetadata, validateTemplate } from './pods.ts';
import { validateSubsets, validateSubsetsUpdate } from './subsets.ts';
import { freeze } from './updates.ts';

const STATEFUL = ['statefulSetTemplate', 'advancedStatefulSetTemplate'] as const;
const SUBSET_TEMPLATES = [...STATEFUL, 'deploymentTemplate', 'cloneSetTemplate'] as const;
const PARTITION = ['updateStrategy', 'rollingUpdate', 'partition'];

function requireSelected(
  selector: LabelSelector,
  holder: Pick<Resource<unknown>, 'metadata'>,
  at: Cursor<unknown>,
): void {
  if (selects(selector, holder.metadata.labels)) return;
  const where = ['metadata', 'labels'];
  const intents = Object.entries(selector.matchLabels ?? {}).map(
    ([key, value]) => ({ op: 'set', path: at.pathTo([...where, key]), value }) as const,
  );
  const fixes =
    intents.length > 0 ? [{ title: 'Add the selector’s labels', safe: false, intents }] : undefined;
  at.invalid(where, 'The UnitedDeployment’s selector must match these labels. Make them agree.', {
    onKey: true,
    fixes,
  });
}

const validatePodLabels: Rule<NestedSpec['template'], LabelSelector> = (template, at, selector) =>
  requireSelected(selector, template, at);

function refuseSetPerSubset(where: readonly string[], at: Cursor<unknown>): void {
  const message = `Kruise sets ${where.at(-1)} for each subset. Remove it here.`;
  at.invalid(where, message, { fixes: [at.fixRemoving(where, false)] });
}

const validateNestedSpec: Rule<NestedSpec, { selector: LabelSelector; isStateful: boolean }> = (
  spec,
  at,
  { selector, isStateful },
) => {
  if (spec.replicas !== undefined) refuseSetPerSubset(['replicas'], at);
  at.field('template', validatePodLabels, selector);
  if (isStateful) {
    const { type, rollingUpdate } = spec.updateStrategy ?? {};
    if (type === 'RollingUpdate' && rollingUpdate?.partition !== undefined) {
      refuseSetPerSubset(PARTITION, at);
    }
    at.field('template', validatePodMetadata);
  } else {
    validateTemplate(spec, at);
    requireRunning(spec, at);
  }
};

const validateNested: Rule<Resource<NestedSpec>, LabelSelector> = (nested, at, selector) => {
  const isStateful = at.key !== 'deploymentTemplate';
  requireSelected(selector, nested, at);
  at.field('spec', validateNestedSpec, { selector, isStateful });
};

const validateSubsetTemplate: Rule<SubsetTemplate, LabelSelector | undefined> = (
  template,
  at,
  selector,
) => {
  const [first, second] = SUBSET_TEMPLATES.filter((key) => template[key]);
  if (!first) {
    at.required(HERE, `Say what each subset runs: add ${listOf(SUBSET_TEMPLATES)}.`, {
      onKey: true,
    });
  }
  if (second) {
    at.as('').invalid(second, `Keep either ${first} or ${second}, not both.`, { onKey: true });
  }
  if (selector && first && first !== 'cloneSetTemplate') at.field(first, validateNested, selector);
  // Kruise's definition asks for these, although each subset gets a selector of its own.
  for (const key of ['advancedStatefulSetTemplate', 'cloneSetTemplate'] as const) {
    if (!template[key] || template[key].spec.selector) continue;
    const where = [key, 'spec', 'selector'];
    const fixes = selector && [
      {
        title: 'Repeat the selector',
        safe: true,
        intents: [{ op: 'set', path: at.pathTo(where), value: selector } as const],
      },
    ];
    at.required(where, 'This template needs a selector too. Repeat the UnitedDeployment’s.', {
      fixes,
    });
  }
};

const validateScheduleStrategy: Rule<NonNullable<Topology['scheduleStrategy']>, Spec> = (
  { type, adaptive },
  at,
  { template },
) => {
  at.oneOf('type', ['Fixed', 'Adaptive']);
  if (
    type === 'Adaptive' &&
    adaptive?.reserveUnschedulablePods &&
    STATEFUL.some((key) => template[key])
  ) {
    at.as('').invalid(
      ['adaptive', 'reserveUnschedulablePods'],
      'This works only with a deploymentTemplate or a cloneSetTemplate.',
    );
  }
};

const validateTopology: Rule<Topology, { spec: Spec; old: Spec | undefined }> = (
  _topology,
  at,
  { spec, old },
) => {
  at.field('scheduleStrategy', validateScheduleStrategy, spec);
  at.field('subsets', validateSubsets, spec);
  if (old) at.field('subsets', validateSubsetsUpdate, old.topology.subsets ?? []);
};

function validatePartitions({ updateStrategy, topology }: Spec, at: Cursor<Spec>): void {
  const names = new Set(topology.subsets?.map(({ name }) => name));
  for (const name in updateStrategy.manualUpdate?.partitions) {
    if (names.has(name)) continue;
    const where = ['updateStrategy', 'manualUpdate', 'partitions', name];
    const details = { onKey: true, fixes: [at.fixRemoving(where, false)] };
    at.as('updateStrategy.partitions').invalid(
      where,
      `No subset is named ${quoted(name)}.`,
      details,
    );
  }
}

const FREE_TO_CHANGE = new Set(['replicas', 'template', 'updateStrategy']);

const freezeStatefulSpec: Rule<Record<string, unknown>, Record<string, unknown>> = (
  spec,
  at,
  old,
) => {
  const keys = new Set([...Object.keys(spec), ...Object.keys(old)]);
  freeze(
    [...keys].filter((key) => !FREE_TO_CHANGE.has(key)),
    old,
    at,
  );
};

const freezeStateful = inField('spec', freezeStatefulSpec);

const validateTemplateUpdate: Rule<SubsetTemplate, SubsetTemplate> = (_template, at, old) => {
  for (const key of STATEFUL) if (old[key]) at.field(key, freezeStateful, old[key].spec);
};

export const validateUnitedDeployment: Rule<Spec, Context<Spec>> = (spec, at, { old }) => {
  const { selector } = spec;
  const needed = 'Say which pods belong to this object: put their labels in selector.matchLabels.';
  at.range('replicas', 0);
  if (!selector) at.required('selector', needed);
  else if (isEmptySelector(selector)) at.invalid('selector', needed);
  const mark = at.findings.length;
  at.field('selector', validateLabelSelector);
  at.field('template', validateSubsetTemplate, at.hasErrorsSince(mark) ? undefined : selector);
  at.field('topology', validateTopology, { spec, old });
  validatePartitions(spec, at);
  if (old) at.field('template', validateTemplateUpdate, old.template);
};
