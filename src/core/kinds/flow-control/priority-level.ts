import { dnsSubdomain } from '../../base/formats.ts';
import type { Cursor, Rule } from '../../rules/cursor.ts';
import type { KubernetesObject, Strategy } from '../../rules/strategy.ts';
import type * as Api from '../../schema/generated/types.ts';

const MOST_HASH_BITS = 60;

export function leaveMandatoryUnchecked(
  { name }: Api.ObjectMeta,
  at: Cursor<KubernetesObject>,
): void {
  if (name !== 'exempt' && name !== 'catch-all') return;
  const message = `The server keeps its own “${name}”, and takes no other spec for it. That is not checked.`;
  at.report('unchecked', 'MandatoryObject', ['metadata', 'name'], message);
}

const validateQueuing: Rule<Api.QueuingConfiguration> = ({ queues = 0, handSize = 0 }, at) => {
  at.range('queueLengthLimit', 1);
  at.range('queues', 1, 10_000_000);
  if (handSize < 1 || handSize > queues)
    at.invalid('handSize', 'Use a number from 1 to that of the queues.');
  else if (Math.ceil(Math.log2(Number(queues)) * Number(handSize)) > MOST_HASH_BITS)
    at.invalid(
      'handSize',
      'So large a hand cannot be dealt from so many queues. Lower one of them.',
    );
};

const validateResponse: Rule<Api.LimitResponse> = ({ type, queuing }, at) => {
  if (type === 'Reject') at.absent('queuing', 'This goes only with “type: Queue”.');
  else if (type !== 'Queue') at.unsupported('type', type, ['Queue', 'Reject']);
  else if (queuing) at.field('queuing', validateQueuing);
  else at.required('queuing', 'Say how to queue. “queuing: {}” takes the defaults.');
};

const validateShares: Rule<Api.ExemptPriorityLevelConfiguration> = (_shares, at) => {
  at.range('nominalConcurrencyShares', 0);
  at.range('lendablePercent', 0, 100);
};

const validateLimited: Rule<Api.LimitedPriorityLevelConfiguration> = (limited, at) => {
  validateShares(limited, at);
  at.range('borrowingLimitPercent', 0);
  at.field('limitResponse', validateResponse);
};

const validateSpec: Rule<Api.PriorityLevelConfigurationSpec, string | undefined> = (
  { type, limited },
  at,
  name,
) => {
  if ((name === 'exempt') !== (type === 'Exempt'))
    at.invalid('type', 'Only the level named exempt has the type Exempt.');
  if (type === 'Exempt') {
    at.absent('limited', 'This goes only with “type: Limited”.');
    at.field('exempt', validateShares);
  } else if (type === 'Limited') {
    at.absent('exempt', 'This goes only with “type: Exempt”.');
    if (limited) at.field('limited', validateLimited);
    else at.required('limited', 'Give the limits of this level.');
  } else at.unsupported('type', type, ['Exempt', 'Limited']);
};

export const priorityLevel: Strategy<Api.PriorityLevelConfiguration> = {
  apiVersion: 'flowcontrol.apiserver.k8s.io/v1',
  kind: 'PriorityLevelConfiguration',
  nameFormat: dnsSubdomain,
  generationFollows: [['spec']],
  defaults({ spec: { limited, exempt } }) {
    for (const shares of [limited, exempt]) {
      if (!shares) continue;
      shares.nominalConcurrencyShares ??= shares === limited ? 30 : 0;
      shares.lendablePercent ??= 0;
    }
    const queuing = limited?.limitResponse?.queuing;
    if (!queuing) return;
    queuing.handSize ??= 8;
    queuing.queues ??= 64;
    queuing.queueLengthLimit ??= 50;
  },
  validate({ metadata }, at) {
    at.field('spec', validateSpec, metadata.name);
    leaveMandatoryUnchecked(metadata, at);
  },
};
