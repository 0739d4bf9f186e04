import type { Finding } from '../base/finding.ts';
import { isEmpty, itemsAt, type Json, mapOf } from '../base/json.ts';
import { LIMITS } from '../base/limits.ts';
import type { Path } from '../base/path.ts';
import { defaultPullPolicy } from '../pod/containers/images.ts';
import type { Member } from '../references/member.ts';
import type { Container, PodSpec } from '../schema/generated/types.ts';
import { podTemplatePath } from '../schema/pod-template.ts';
import { unknownProbePorts } from './dead-ends.ts';
import { advice, suggesting } from './rule.ts';

/** A hint about a container, on its name. Its fix adds a starting point that the author should tune. */
function lacking(rule: string, at: Path, message: string, title: string, key: Path, value: Json) {
  const intents = [{ op: 'set', path: [...at, ...key], value } as const];
  return advice(rule, [...at, 'name'], message, {
    hint: true,
    fixes: [{ title, safe: false, intents }],
  });
}

function noRequests({ resources }: Container, at: Path, pod: PodSpec): Finding | undefined {
  if (!isEmpty(resources.requests) || !isEmpty(resources.limits) || pod.resources) return undefined;
  const message =
    'This container requests no CPU or memory, so it may land on a full node and is evicted first.';
  const requests = { cpu: '100m', memory: '128Mi' };
  return lacking('NoRequests', at, message, 'Add requests', ['resources', 'requests'], requests);
}

function noReadinessProbe(container: Container, at: Path, pod: PodSpec): Finding | undefined {
  const port = container.ports?.find(({ protocol = 'TCP' }) => protocol === 'TCP');
  const isServer = port && (pod.restartPolicy ?? 'Always') === 'Always';
  if (!isServer || container.readinessProbe) return undefined;
  const message = 'This container has no readiness probe, so it gets traffic before it is ready.';
  const probe = { tcpSocket: { port: port.name ?? port.containerPort } };
  return lacking('NoReadinessProbe', at, message, 'Add a probe', ['readinessProbe'], probe);
}

function floatingTag({ image }: Container, at: Path, version?: string): Finding | undefined {
  if (!image || image.includes('@') || defaultPullPolicy(image) !== 'Always') return undefined;
  const path = [...at, 'image'];
  const message = 'This image can change under you, and differ between pods. Name a version.';
  const details = version ? suggesting(path, `${image.replace(/:latest$/, '')}:${version}`) : {};
  return advice('FloatingTag', path, message, { ...details, hint: true });
}

/** Advice that needs only the object itself. */
export function practiceHints(member: Member): Finding[] {
  const { pod, written } = member;
  const root = pod && podTemplatePath(written);
  if (!pod || !root) return [];
  const version = pod.metadata.labels?.['app.kubernetes.io/version'];
  const containers = [...root, 'spec', 'containers'];
  const names = itemsAt(written, containers).map((one) => mapOf(one).name);
  const hints = unknownProbePorts(member);
  pod.spec.containers?.slice(0, LIMITS.findings).forEach((container, position) => {
    // An injected container is not the author's to change, and may stand before those that are.
    const index = names[position] === container.name ? position : names.indexOf(container.name);
    if (index < 0) return;
    const at = [...containers, index];
    for (const hint of [
      noRequests(container, at, pod.spec),
      noReadinessProbe(container, at, pod.spec),
      floatingTag(container, at, index === 0 ? version : undefined),
    ]) {
      if (hint) hints.push(hint);
    }
  });
  return hints;
}
