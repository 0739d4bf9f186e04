import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KRUISE_KINDS, reviewed, sample } from '../../../../tools/kruise/samples.ts';

const C = 'containers.0';

test('no value in any place throws', async () => {
  const paths =
    `selector template pod container updateStrategy RU topology subsets subsets.0 template.statefulSetTemplate containers ${C} ${C}.transferEnv ${C}.resourcesPolicy volumes patchPodMetadata volumeClaimTemplates scaleStrategy /spec /metadata`.split(
      ' ',
    );
  const kinds = fc.constantFrom(...KRUISE_KINDS);
  const values = fc.constantFrom(null, undefined, '', 'a', -1, true, {}, [], [null], [{}], {
    a: 1,
  });
  await fc.assert(
    fc.asyncProperty(
      kinds,
      fc.constantFrom(...paths),
      values,
      fc.constantFrom('1.9', '0.7'),
      fc.boolean(),
      async (kind, path, value, kruise, isSwapped) => {
        const [text, baseline] = isSwapped
          ? [sample(kind), sample(kind, { [path]: value })]
          : [sample(kind, { [path]: value }), sample(kind)];
        expect(
          (
            await reviewed(
              [text, sample('Deployment'), sample('SidecarSet', { '/metadata.name': 'logs' })],
              { kruise, baselines: [baseline] },
            )
          ).verdict,
        ).toBeDefined();
      },
    ),
    { seed: 6, numRuns: 400 },
  );
});
