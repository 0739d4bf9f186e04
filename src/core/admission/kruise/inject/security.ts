// What Pod Security says about an injected pod, told where it can be put right: in the SidecarSet.
import type { Finding, Fix } from '../../../base/finding.ts';
import { valueAt } from '../../../base/json.ts';
import { formatPath, type Path, startsWith } from '../../../base/path.ts';
import type { PodSpec } from '../../../schema/generated/types.ts';
import type { Sidecar, SidecarSetSpec } from '../types.ts';

const LISTS = ['initContainers', 'containers'] as const;

const becomes = ({ name, upgradeStrategy }: Sidecar, injected: unknown) =>
  injected === name || (upgradeStrategy?.upgradeType === 'HotUpgrade' && injected === `${name}-1`);

/** Where the set writes, or could write, what is at this path of the pod. */
function placesIn(
  set: SidecarSetSpec,
  pod: PodSpec,
  [, key = '', index = '', ...rest]: Path,
): Path[] {
  const name = valueAt(pod, [key, index, 'name']);
  if (key === 'volumes') {
    const own = set.volumes?.findIndex((one) => one.name === name && valueAt(one, rest)) ?? -1;
    return own < 0 ? [] : [['spec', key, own, ...rest]];
  }
  // A setting that the pod as a whole lacks may also be given by each of its containers.
  const isLacking = key === 'securityContext' && valueAt(pod, [key, index]) === undefined;
  return LISTS.flatMap((list) =>
    (set[list] ?? []).flatMap((sidecar, own) => {
      if (list === key && becomes(sidecar, name)) return [['spec', list, own, ...rest]];
      const lacksIt = isLacking && valueAt(sidecar, [key, index]) === undefined;
      return lacksIt ? [['spec', list, own, key, index]] : [];
    }),
  );
}

/** The pod's breaches that lie in one set's sidecars and volumes, as advice on that set. */
export function breachesIn(
  set: SidecarSetSpec,
  pod: PodSpec,
  findings: readonly Finding[],
): Finding[] {
  const moved = (fix: Fix, within: Path): Fix => ({
    ...fix,
    intents: fix.intents?.flatMap((intent) =>
      placesIn(set, pod, intent.path)
        .filter((path) => startsWith(path, within))
        .map((path) => ({ ...intent, path })),
    ),
  });
  return findings
    .filter(({ reason, path }) => reason.startsWith('PodSecurity') && path[0] === 'spec')
    .flatMap((finding) =>
      placesIn(set, pod, finding.path).map((path): Finding => {
        const fixes = finding.fixes?.map((fix) => moved(fix, path.slice(0, 3)));
        return { ...finding, source: 'advice', field: formatPath(path), path, fixes };
      }),
    );
}
