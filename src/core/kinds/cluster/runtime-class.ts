import { dnsLabel, dnsSubdomain } from '../../base/formats.ts';
import { repeats } from '../../base/repeats.ts';
import type { PodContext } from '../../pod/context.ts';
import { STRICT } from '../../pod/leniency.ts';
import { warnAboutNodeLabels } from '../../pod/scheduling/node-labels.ts';
import { validateOverhead } from '../../pod/resources/resources.ts';
import { validateToleration } from '../../pod/scheduling/tolerations.ts';
import type { Rule } from '../../rules/cursor.ts';
import { validateLabels } from '../../rules/labels.ts';
import type { Strategy } from '../../rules/strategy.ts';
import type { RuntimeClass, Scheduling, Toleration } from '../../schema/generated/types.ts';

const NO_POD: PodContext = {
  spec: { containers: [] },
  pod: undefined,
  allow: STRICT,
  volumes: new Map(),
  claimNames: undefined,
};

const meaningOf = ({ key, operator, value, effect }: Toleration) =>
  JSON.stringify([key, operator, value, effect]);

const validateScheduling: Rule<Scheduling> = ({ tolerations }, at) => {
  at.field('nodeSelector', validateLabels);
  at.as('tolerations.tolerations').each('tolerations', validateToleration);
  for (const index of repeats(tolerations, meaningOf))
    at.duplicate(['tolerations', index], 'An earlier toleration says the same. Remove this one.');
};

export const runtimeClass: Strategy<RuntimeClass> = {
  apiVersion: 'node.k8s.io/v1',
  kind: 'RuntimeClass',
  nameFormat: dnsSubdomain,
  freeFinalizers: true,
  validate(_next, at, old) {
    at.format('handler', dnsLabel);
    if (old) at.immutable('handler', old.handler);
    at.field('overhead', (_overhead, inOverhead) =>
      inOverhead.as('').field('podFixed', validateOverhead, NO_POD),
    );
    at.field('scheduling', validateScheduling);
  },
  warnings: (_next, at) =>
    at.field('scheduling', (_scheduling, inScheduling) =>
      inScheduling.field('nodeSelector', (labels, inLabels) =>
        warnAboutNodeLabels(labels, inLabels.as('')),
      ),
    ),
};
