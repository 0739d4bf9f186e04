import type { Author } from '../../base/author.ts';
import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import { childOf, clone, deepEqual, type JsonObject } from '../../base/json.ts';
import { LIMITS } from '../../base/limits.ts';
import type { Path } from '../../base/path.ts';
import { Cursor, type Rule } from '../../rules/cursor.ts';
import { validateFinalizerNames } from '../../rules/metadata.ts';
import type { Kind } from '../../rules/plugin.ts';
import type { MetadataRules, Strategy } from '../../rules/strategy.ts';
import { decode, type Decoded } from '../../schema/decode.ts';
import { KRUISE_ALPHA } from './extension.ts';
import type { KindSchema } from '../../schema/table.ts';
import * as defaults from './defaults.ts';
import { defaultTemplates, type Templates } from './pod-defaults.ts';
import type { Installation } from './profiles.ts';
import { validateBroadcastJob } from './rules/broadcast-job.ts';
import { validateCloneSet } from './rules/clone-set.ts';
import type { Context, KruiseCluster } from './rules/context.ts';
import { validateDaemonSet } from './rules/daemon-set.ts';
import { WEBHOOK_GATES } from './rules/pods.ts';
import { validateSidecarSet } from './rules/sidecar-set.ts';
import { validateStatefulSet } from './rules/stateful-set.ts';
import { validateUnitedDeployment } from './rules/united-deployment.ts';
import { passesUnknownField } from './schema.ts';
import type { Resource, UnitedDeploymentSpec } from './types.ts';

const KRUISE: Author = { type: 'kruise', label: 'Kruise default' };

/** What Kruise's webhooks do for one kind. */
interface Webhook<Spec> extends MetadataRules {
  defaults(object: Resource<Spec>, installation: Installation): void;
  /** The part that gets the pod and claim defaults. */
  templates?(spec: Spec): Templates | undefined;
  /** Whether the object is written anew even if no default was missing. */
  alwaysRewrites?(apiVersion: string): boolean;
  /** Its finalizers, which are free at first, must have proper names in an update. */
  strictUpdates?: boolean;
  validate: Rule<Spec, Context<Spec>>;
}

/** The `spec` that was sent, for each decoded object that the webhook has not rewritten. */
const sentSpecs = new WeakMap<object, unknown>();

/** The definitions refuse an unknown field of Kruise's own. Any other gets as far as the webhook, which drops it. */
function decodeResource(
  written: JsonObject,
  { shape }: KindSchema,
  { profile }: Installation,
): Decoded {
  const paths: Path[] = [];
  const { object, faults } = decode(written, shape, ({ type, path }) => {
    const isIgnored =
      type === 'unknownField' &&
      (profile === '0.7' ? path[0] !== 'metadata' : passesUnknownField(shape, path));
    if (isIgnored && paths.length < LIMITS.findings) paths.push(path);
    return isIgnored;
  });
  sentSpecs.set(object, written.spec);
  return { object, faults, ignored: { by: `Kruise ${profile}`, paths } };
}

function kindWith<Spec extends object>(webhook: Webhook<Spec>) {
  return (schema: KindSchema, cluster: KruiseCluster): Kind => {
    const { apiVersion, kind, shape } = schema;
    const { profile, gates } = cluster;
    // A stored object may have kept the form in which it was sent.
    const storedSpec = (old: Resource<Spec>) =>
      decode(old as JsonObject, shape).object.spec as Spec;

    function validate(next: Resource<Spec>, at: Cursor<Resource<Spec>>, old?: Resource<Spec>) {
      if (profile === '0.7') {
        const message =
          'For Kruise 0.7, types and defaults are known, but its rules are not checked.';
        return at.report('unchecked', 'KruiseRules', 'kind', message);
      }
      const context = {
        ...cluster,
        name: next.metadata.name ?? '',
        old: old && storedSpec(old),
      };
      const inWebhook = new Cursor(next, shape, WEBHOOK_GATES, at.findings);
      inWebhook.fieldAs('spec', next.spec, webhook.validate, context);
    }

    const strategy: Strategy<Resource<Spec>> = {
      apiVersion,
      kind,
      nameFormat: profile === '0.7' ? dnsSubdomain : webhook.nameFormat,
      freeFinalizers: profile === '0.7' || webhook.freeFinalizers,
      generationFollows: [['spec']],
      defaults(object, _gates, old) {
        const before = clone(object.spec);
        const templates = webhook.templates?.(object.spec);
        const isNewTemplate =
          !old ||
          !deepEqual(childOf(object.spec, 'template'), childOf(storedSpec(old), 'template'));
        if (templates && (profile === '0.7' || (isNewTemplate && !gates.TemplateNoDefaults))) {
          defaultTemplates(templates, profile);
        }
        webhook.defaults(object, cluster);
        const isRewritten =
          profile === '0.7' ||
          webhook.alwaysRewrites?.(apiVersion) ||
          !deepEqual(before, object.spec);
        if (isRewritten) sentSpecs.delete(object);
      },
      validate,
      validateUpdate(next, old, at) {
        validate(next, at, old);
        if (profile !== '0.7' && webhook.strictUpdates)
          at.field('metadata', validateFinalizerNames);
      },
      canonicalize(next) {
        if (sentSpecs.has(next)) next.spec = clone(sentSpecs.get(next)) as Spec;
      },
    };
    return {
      ...schema,
      strategy,
      defaultsBy: KRUISE,
      decode: (written) => decodeResource(written, schema, cluster),
    };
  };
}

const inSpec = <Spec>(spec: Spec) => spec;

export const KINDS = {
  CloneSet: kindWith({
    nameFormat: dnsSubdomain,
    defaults: defaults.defaultCloneSet,
    templates: inSpec,
    validate: validateCloneSet,
  }),
  StatefulSet: kindWith({
    nameFormat: dnsLabel,
    defaults: defaults.defaultStatefulSet,
    templates: inSpec,
    // v1alpha1 is defaulted as v1beta1, where it always lacks the retention policy.
    alwaysRewrites: (apiVersion) => apiVersion === KRUISE_ALPHA,
    validate: validateStatefulSet,
  }),
  DaemonSet: kindWith({
    nameFormat: dnsSubdomain,
    freeFinalizers: true,
    strictUpdates: true,
    defaults: defaults.defaultDaemonSet,
    validate: validateDaemonSet,
  }),
  BroadcastJob: kindWith({
    nameFormat: dnsLabel,
    freeFinalizers: true,
    defaults: defaults.defaultBroadcastJob,
    templates: inSpec,
    validate: validateBroadcastJob,
  }),
  UnitedDeployment: kindWith({
    nameFormat: dnsSubdomain,
    defaults: defaults.defaultUnitedDeployment,
    templates: ({ template }: UnitedDeploymentSpec) => template.statefulSetTemplate?.spec,
    validate: validateUnitedDeployment,
  }),
  SidecarSet: kindWith({
    nameFormat: dnsLabel,
    freeFinalizers: true,
    defaults: defaults.defaultSidecarSet,
    // It always gains its hash annotations.
    alwaysRewrites: () => true,
    validate: validateSidecarSet,
  }),
};
