// References that the server accepts, and that can never do what they are for.
import type { Finding } from '../base/finding.ts';
import { childOf, itemsAt, stringOf, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { nearest, quoted } from '../base/wording.ts';
import { choicesIn, type Member, partNamed, scaleTargetOf, titleOf } from '../references/member.ts';
import { builtInSchema } from '../schema/built-in.ts';
import { explainUnservedKind, successorOf } from '../schema/unserved-kind.ts';
import { firstFew, isText, lacking, onlyOf } from './parts.ts';
import { autoscalersOf } from './replicas.ts';
import { advice, type AdviceRule, suggesting } from './rule.ts';

/** The kubelet looks a name up among the ports of that one container. */
export function unknownProbePorts(member: Member): Finding[] {
  const found: Finding[] = [];
  for (const reference of member.references) {
    if (reference.to !== 'podPort' || !member.pod) continue;
    const { name, path } = reference;
    if (!isText(name) || partNamed(member, reference, name)) continue;
    const ports = choicesIn(member, reference).map((port) => port.name);
    const names = ports.filter(isText);
    const meant = nearest(name, names) ?? onlyOf(names) ?? onlyOf(ports);
    const what = path.includes('lifecycle') ? 'hook' : 'probe';
    const message = `This container has no port named ${quoted(name)}, so the ${what} cannot run.`;
    found.push(advice('UnknownProbePort', path, message, suggesting(path, meant)));
  }
  return found;
}

/** `*` stands for one label of a name. */
const covers = (pattern: string, host: string) => pattern === host.replace(/^[^.]+/, '*');

export const unroutedTlsHosts = lacking('host', ({ name, path }, ruled, { written }) => {
  const [host, hosts] = [String(name), ruled.map(String)];
  const takesAnyHost =
    valueAt(written, ['spec', 'defaultBackend']) ||
    itemsAt(written, ['spec', 'rules']).some((rule) => !childOf(rule, 'host'));
  if (takesAnyHost || hosts.length === 0) return undefined;
  if (hosts.some((one) => covers(one, host) || covers(host, one))) return undefined;
  const message = `No rule is for ${quoted(host)}, so its certificate leads nowhere. The rules have ${firstFew(hosts)}.`;
  const meant = nearest(host, hosts) ?? onlyOf(hosts);
  return advice('UnroutedTlsHost', path, message, suggesting(path, meant));
});

export const rivalAutoscaler: AdviceRule = (member, index, found) => {
  const target = scaleTargetOf(member);
  const first = target && autoscalersOf(target, index)[0]?.user;
  if (!target || !first || first.key === member.key) return;
  const message = `${titleOf(first)} scales ${titleOf(target)} too, and with two neither acts. Keep one, with the metrics of both.`;
  found.push(advice('RivalAutoscaler', target.path, message));
};

export const removedScaleTarget: AdviceRule = (member, _index, found) => {
  const target = scaleTargetOf(member);
  const id = { apiVersion: stringOf(target?.holder.apiVersion), kind: target?.kind ?? '' };
  // An autoscaler in a removed version gets this change when it is migrated.
  if (!target || !member.stored || builtInSchema.kind(id.apiVersion, id.kind)) return;
  const { reason, message } = explainUnservedKind(id, builtInSchema);
  if (reason !== 'RemovedApiVersion') return;
  const path = target.path.with(-1, 'apiVersion');
  found.push(
    advice('RemovedScaleTarget', path, message, suggesting(path, successorOf(id, builtInSchema))),
  );
};

const byHandler = memoByObject(
  (classes: readonly Member[]) =>
    new Map(classes.map(({ written, name }) => [written.handler, name])),
);

export const classByHandler: AdviceRule = (member, index, found) => {
  for (const reference of member.references) {
    if (reference.to !== 'object' || reference.kind !== 'RuntimeClass') continue;
    const { name, path, key } = reference;
    const meant = byHandler(index.alike(reference)).get(name);
    if (!meant || index.withKey(key).length > 0) continue;
    const message = `There is no RuntimeClass ${quoted(name)} here. That is the handler of ${quoted(meant)}, and a pod gives the class’s name.`;
    found.push(advice('NearMiss', path, message, suggesting(path, meant)));
  }
};
