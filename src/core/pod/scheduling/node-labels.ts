import { HERE, type Rule } from '../../rules/cursor.ts';
import { inEntries } from '../../rules/within.ts';

export const NODE_LABEL_SUCCESSORS = new Map([
  ['beta.kubernetes.io/arch', 'kubernetes.io/arch'],
  ['beta.kubernetes.io/os', 'kubernetes.io/os'],
  ['beta.kubernetes.io/instance-type', 'node.kubernetes.io/instance-type'],
  ['failure-domain.beta.kubernetes.io/region', 'topology.kubernetes.io/region'],
  ['failure-domain.beta.kubernetes.io/zone', 'topology.kubernetes.io/zone'],
  ['node-role.kubernetes.io/master', 'node-role.kubernetes.io/control-plane'],
]);

const outdated = (successor: string) => `This node label is deprecated. Use ${successor}.`;

/** For a field whose value is the key of a node label. Matches GetNodeLabelDeprecatedMessage. */
export const warnAboutNodeLabel: Rule<string> = (key, at) => {
  const successor = NODE_LABEL_SUCCESSORS.get(key);
  if (successor) at.warn(HERE, outdated(successor), { fixes: [at.fixTo(HERE, successor, false)] });
};

const warnAboutEntry: Rule<string> = (_value, at) => {
  const successor = NODE_LABEL_SUCCESSORS.get(String(at.key));
  if (!successor) return;
  at.warn(HERE, outdated(successor), {
    onKey: true,
    fixes: [at.fixRenaming(HERE, successor, false)],
  });
};

export const warnAboutNodeLabels = inEntries(warnAboutEntry);
