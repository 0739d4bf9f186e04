import { appName, deployments, joined, quota, times } from './inputs.ts';
import { medianTime, type Row } from './measure.ts';
import { builtCore } from './setup.ts';

const OPTIONS = { policyScope: 'all' } as const;

const policy = (index: number, name: string) => `apiVersion: policy.kcloudlabs.io/v1alpha1
kind: ClusterOverridePolicy
metadata: {name: policy-${index}}
spec:
  resourceSelectors:
    - {apiVersion: apps/v1, kind: Deployment, name: "${name}"}
  overrideRules:
    - overriders:
        template: {type: labels, operation: add, path: key-${index}, value: {string: first}}
`;

async function* rowsFor(reach: string, nameAt: (index: number) => string): AsyncIterable<Row> {
  const { createAnalyzer } = await builtCore();
  const [objects, policies] = [
    joined(deployments(1000)),
    joined(times(100, (i) => policy(i, nameAt(i)))),
  ];
  const filesOf = (...texts: string[]) => texts.map((text, i) => ({ name: `${i}.yaml`, text }));
  const measure = `100 policies, each matching ${reach} of 1,000 Deployments`;
  const files = filesOf(objects, policies);
  yield { measure, ours: await medianTime(3, () => createAnalyzer().analyze(files, OPTIONS)) };

  const analyzer = createAnalyzer();
  const editing = async (rounds: number, edit: (round: number) => string[]) => {
    await analyzer.analyze(files, OPTIONS);
    return medianTime(rounds, (round) => analyzer.analyze(filesOf(...edit(round)), OPTIONS));
  };
  yield {
    measure: `${measure}, edit to a Deployment`,
    ours: await editing(15, (round) => [
      objects.replace('value: info', `value: v${round}`),
      policies,
    ]),
  };
  yield {
    measure: `${measure}, edit to a policy`,
    ours: await editing(5, (round) => [objects, policies.replace('first', `v${round}`)]),
  };
}

async function* quotaRows(outcome: string, cpu: number): AsyncIterable<Row> {
  const { createAnalyzer } = await builtCore();
  const objects = joined(deployments(1000));
  const filesOf = (text: string, more = 0) => [
    { name: 'quotas.yaml', text: joined(times(7, (team) => quota(team, cpu + (team ? 0 : more)))) },
    { name: 'objects.yaml', text },
  ];
  const measure = `Quotas that hold ${outcome} of 1,000 Deployments`;
  yield { measure, ours: await medianTime(3, () => createAnalyzer().analyze(filesOf(objects))) };

  const analyzer = createAnalyzer();
  await analyzer.analyze(filesOf(objects));
  const edits = {
    Deployment: (round: number) => filesOf(objects.replace('replicas: 1', `replicas: ${round}`)),
    quota: (round: number) => filesOf(objects, round),
  };
  for (const [edited, edit] of Object.entries(edits)) {
    const ours = await medianTime(15, (round) => analyzer.analyze(edit(round)));
    yield { measure: `${measure}, edit to a ${edited}`, ours };
  }
}

export async function* policyRows(): AsyncIterable<Row> {
  yield* quotaRows('all', 1000);
  yield* quotaRows('few', 5);
  yield* rowsFor('one', appName);
  yield* rowsFor('all', () => '');
}
