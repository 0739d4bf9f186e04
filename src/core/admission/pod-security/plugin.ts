import { deepEqual } from '../../base/json.ts';
import { memoByObject } from '../../base/memo.ts';
import type { Labels } from '../../base/selectors.ts';
import { quoted } from '../../base/wording.ts';
import { labelFor, type Level } from '../../kinds/config/security-labels.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest, Plugin } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import type { PodSpec, PodTemplateSpec } from '../../schema/generated/types.ts';
import { podTemplatePath, runsPods } from '../../schema/pod-template.ts';
import { readTemplate } from '../../schema/read-template.ts';
import { namespaceLabels } from '../look-up.ts';
import { breachesOf } from './breaches.ts';
import { createFixer } from './fixes.ts';
import { type SecurityPolicy, policyFor } from './policy.ts';

/** Only a change to its containers or their images has a running pod checked again. Matches isSignificantPodUpdate. */
function runsSomethingNew({ spec }: PodTemplateSpec, old: PodTemplateSpec | undefined): boolean {
  const imagesOf = ({ initContainers, containers, ephemeralContainers }: PodSpec) =>
    [initContainers, containers, ephemeralContainers].map((list = []) =>
      list.map(({ image }) => image),
    );
  return !old || !deepEqual(imagesOf(spec), imagesOf(old.spec));
}

function admit(
  policy: SecurityPolicy,
  request: AdmissionRequest,
  at: Cursor<KubernetesObject>,
): void {
  const { kind, object, old, gates } = request;
  if (policy.enforce.level === 'privileged' && policy.warn.level === 'privileged') return;
  const root = podTemplatePath(object);
  const pod = readTemplate(object);
  if (!root || !pod) return;
  const isPod = root.length === 0;
  if (isPod && !runsSomethingNew(pod, old && readTemplate(old))) return;

  const breaches = breachesOf(policy, pod, root, gates);
  const fixesFor = createFixer(breaches, kind.shape, policy.enforce.level === 'restricted');
  // The server looks into its own kinds only. The pods of any other meet the policy later.
  const isKnownToServer = builtInSchema.kind(kind.apiVersion, kind.kind) !== undefined;

  for (const breach of breaches) {
    const { path, name, level, isEnforced, isWarned, onKey } = breach;
    const isRefused = isEnforced && isPod;
    const source = isRefused ? 'error' : isWarned && isKnownToServer ? 'warning' : 'advice';
    const sentences = [`Pod Security ${quoted(level)} ${breach.message}`];
    const refusesPods = isEnforced && !isPod && runsPods(object);
    if (!isEnforced) sentences.push('The namespace only warns about it.');
    else if (refusesPods)
      sentences.push(`The ${kind.kind} is accepted, but its pods will not start.`);
    const details = { fixes: fixesFor(breach), onKey, refusesPods };
    at.report(source, `PodSecurity: ${name}`, path, sentences.join(' '), details);
  }
}

const SECURITY_LABELS = namespaceLabels(labelFor(''));
const NO_LABELS = {};

/** Every namespace enforces `level`, unless its own labels say otherwise. */
export function createPodSecurity(level: Level, serverVersion: string): Plugin {
  const policyWith = memoByObject((labels: Labels) =>
    policyFor({ [labelFor('enforce')]: level, ...labels }, serverVersion),
  );
  return {
    admit(request, at) {
      const { object, surroundings } = request;
      if (!podTemplatePath(object)) return;
      const found = surroundings.find(
        'Namespace',
        SECURITY_LABELS,
        object.metadata.namespace ?? '',
      );
      admit(policyWith(found.at(-1) ?? NO_LABELS), request, at);
    },
  };
}
