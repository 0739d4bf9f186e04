import { someOf } from '../base/wording.ts';
import { type Member, titleOf } from '../references/member.ts';
import type { Call } from './calls.ts';
import type { Direction, End } from './reach.ts';

function explainEnd({ outcome, isolatedBy, rule }: End, direction: Direction, traffic: string) {
  const policies = someOf(isolatedBy.map(({ name }) => name));
  const by = rule && `${direction} rule ${Number(rule.path.at(-1)) + 1} of ${titleOf(rule.policy)}`;
  if (outcome === 'open') return [];
  if (outcome === 'allowed') return `Allowed by ${by}.`;
  if (outcome === 'blocked') return `No ${direction} rule of ${policies} allows ${traffic}.`;
  return by
    ? `Whether ${by} allows it depends on the cluster.`
    : `Whether ${policies} blocks its ${direction} depends on the cluster.`;
}

/** Which rules allow a connection, or which side blocks it. */
export function explainReach(from: Member, { to, port, reach }: Call['backends'][number]): string {
  if (reach.outcome === 'open') return 'No network policy restricts it.';
  const on = `on ${port.protocol} port ${port.number}`;
  const traffic = { egress: `going to ${to.name} ${on}`, ingress: `${from.name} in ${on}` };
  return (['egress', 'ingress'] as const)
    .filter((end) => reach.outcome !== 'blocked' || reach[end].outcome === 'blocked')
    .flatMap((end) => explainEnd(reach[end], end, traffic[end]))
    .join(' ');
}
