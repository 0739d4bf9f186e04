import type { Fix, Source } from '../../base/finding.ts';
import type { Gates } from '../../base/gates.ts';
import { deepEqual, type JsonObject, mapOf, stringAt, valueAt } from '../../base/json.ts';
import { formatPath, type Path } from '../../base/path.ts';
import type { Labels } from '../../base/selectors.ts';
import { quoted } from '../../base/wording.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { AdmissionRequest, Plugin } from '../../rules/plugin.ts';
import type { KubernetesObject } from '../../rules/strategy.ts';
import { builtInSchema } from '../../schema/built-in.ts';
import type { PodSpec, PodTemplateSpec } from '../../schema/generated/types.ts';
import { podTemplatePath } from '../../schema/pod-template.ts';
import { readTemplate } from '../../schema/read-template.ts';
import { childShape, type Shape } from '../../schema/shape.ts';
import { BASELINE } from './baseline.ts';
import { type Check, subjectOf, type Violation } from './check.ts';
import { labelFor, type Level, type Policy, policyFor, type Standard } from './policy.ts';
import { RESTRICTED } from './restricted.ts';

type Breach = Violation & { name: string; level: Level };

function checksOf({ level, minor }: Standard): Check[] {
  const checks = { privileged: [], baseline: BASELINE, restricted: [...BASELINE, ...RESTRICTED] };
  const current = checks[level].filter(({ since = 0 }) => since <= minor);
  return current.filter((check) => !current.some(({ replaces }) => replaces === check));
}

function breachesOf(standard: Standard, pod: PodTemplateSpec, root: Path, gates: Gates): Breach[] {
  const subject = subjectOf(pod, root, standard.minor, gates);
  return checksOf(standard).flatMap((check) =>
    Array.from(check.violations(subject), (violation) => ({
      ...violation,
      name: violation.name ?? check.name,
      level: standard.level,
    })),
  );
}

/** Each finding carries the combined fix, so its cost grows with the square of their number. */
const MOST_COMBINED = 60;

/** All the safe fixes as one, where that saves clicks. */
function combinedFix(breaches: readonly Breach[]): Fix | undefined {
  const fixes = breaches.flatMap(({ fix }) => (fix?.safe ? [fix] : []));
  if (fixes.length < 2 || fixes.length > MOST_COMBINED) return undefined;
  const title = fixes.length === breaches.length ? 'Make it restricted' : 'Add what is missing';
  return { title, safe: true, intents: fixes.flatMap((fix) => fix.intents ?? []) };
}

/** An older kind may lack the field that a fix would write. */
function hasPlace(shape: Shape | undefined, [key, ...rest]: Path): boolean {
  if (key === undefined) return true;
  const child = childShape(shape, key);
  return child ? hasPlace(child, rest) : shape?.type !== 'struct';
}

/** Only a change to its containers or their images has a running pod checked again. Matches isSignificantPodUpdate. */
function runsSomethingNew({ spec }: PodTemplateSpec, old: PodTemplateSpec | undefined): boolean {
  const imagesOf = ({ initContainers, containers, ephemeralContainers }: PodSpec) =>
    [initContainers, containers, ephemeralContainers].map((list = []) =>
      list.map(({ image }) => image),
    );
  return !old || !deepEqual(imagesOf(spec), imagesOf(old.spec));
}

function admit(policy: Policy, request: AdmissionRequest, at: Cursor<KubernetesObject>): void {
  const { kind, object, old, gates } = request;
  if (policy.enforce.level === 'privileged' && policy.warn.level === 'privileged') return;
  const root = podTemplatePath(object);
  const pod = readTemplate(object);
  if (!root || !pod) return;
  const isPod = root.length === 0;
  if (isPod && !runsSomethingNew(pod, old && readTemplate(old))) return;

  const enforced = breachesOf(policy.enforce, pod, root, gates);
  const warned = deepEqual(policy.warn, policy.enforce)
    ? enforced
    : breachesOf(policy.warn, pod, root, gates);
  const byPath = (breaches: Breach[]) => new Set(breaches.map(({ path }) => formatPath(path)));
  const [enforcedPaths, warnedPaths] = [byPath(enforced), byPath(warned)];
  const breaches = enforced.concat(
    warned.filter(({ path }) => !enforcedPaths.has(formatPath(path))),
  );
  const fits = (fix: Fix | undefined) =>
    fix?.intents?.every(({ path }) => hasPlace(kind.shape, path));
  const fixAll = combinedFix(breaches.filter(({ fix }) => fits(fix)));
  const isRefusedAnyway = policy.enforce.level === 'restricted';
  // The server looks into its own kinds only. The pods of any other meet the policy later.
  const isKnownToServer = builtInSchema.kind(kind.apiVersion, kind.kind) !== undefined;

  for (const { path, name, level, message, fix, onKey } of breaches) {
    const isEnforced = enforcedPaths.has(formatPath(path));
    const serverWarns = isKnownToServer && warnedPaths.has(formatPath(path));
    const source: Source = isEnforced && isPod ? 'error' : serverWarns ? 'warning' : 'advice';
    const consequence = !isEnforced
      ? ' The namespace only warns about it.'
      : isPod
        ? ''
        : ` The ${kind.kind} is accepted, but its pods will not start.`;
    const offered = fix && (fix.safe && fixAll ? [fix, fixAll] : [fix]);
    // Hardening can stop a pod that runs today. Only one that is refused anyway has nothing to lose.
    const judged = isRefusedAnyway ? offered : offered?.map((one) => ({ ...one, safe: false }));
    const fixes = fits(fix) ? judged : undefined;
    const text = `Pod Security ${quoted(level)} ${message}${consequence}`;
    at.report(source, `PodSecurity: ${name}`, path, text, { fixes, onKey });
  }
}

function labelsOf(namespace: JsonObject): Labels {
  const labels = valueAt(namespace, ['metadata', 'labels']);
  const entries = Object.entries(mapOf(labels));
  return Object.fromEntries(entries.filter((entry) => typeof entry[1] === 'string')) as Labels;
}

/** Every namespace enforces `level`, unless its own labels, in one of `namespaces`, say otherwise. */
export function createPodSecurity(
  namespaces: readonly JsonObject[],
  level: Level,
  serverVersion: string,
): Plugin {
  const policyWith = (labels: Labels) =>
    policyFor({ [labelFor('enforce')]: level, ...labels }, serverVersion);
  const elsewhere = policyWith({});
  const policies = new Map(
    namespaces.map((namespace) => [
      stringAt(namespace, ['metadata', 'name']),
      policyWith(labelsOf(namespace)),
    ]),
  );
  return {
    admit(request, at) {
      admit(policies.get(request.object.metadata.namespace ?? '') ?? elsewhere, request, at);
    },
  };
}
