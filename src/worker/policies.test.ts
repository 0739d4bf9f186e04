import { expect, test } from 'vitest';
import {
  labelling,
  pod,
  policy,
  template,
  textOf,
  workload,
} from '../core/admission/override-policies/fixtures/workspace.ts';
import { objectId } from '../core/render/object.ts';
import { diffWorkspace } from '../persist/patch.ts';
import { EMPTY_WORKSPACE } from '../persist/workspace.ts';
import { createService } from './service.ts';

function effectsIn(settings, ...objects) {
  const workspace = { files: [{ name: 'a.yaml', text: textOf(...objects) }], settings };
  const id = objectId('', { file: 'a.yaml', document: 0, item: 0 });
  return createService().query(diffWorkspace(EMPTY_WORKSPACE, workspace), '', 'policyEffects', id);
}

test('each rule lists its matches, with its own changes alone', async () => {
  const tolerations = [{ key: 'a', operator: 'Exists' }];
  const own = policy(
    [labelling('k', '1'), labelling('k', '2'), template('tolerations', 'add', { tolerations })],
    { selectors: [] },
  );
  const { rules } = await effectsIn({ policyScope: 'all' }, own, workload());
  const changesIn = (rule, wanted) =>
    rules[rule].listed
      .find(({ title }) => title === wanted)
      .changes.map(({ before, after }) => [before, after]);
  expect(changesIn(1, 'Deployment web')).toEqual([['1', '2']]);
  expect(changesIn(2, 'Deployment web')).toEqual([]);
  expect(changesIn(2, 'Pods of Deployment web')).toEqual([[undefined, tolerations[0]]]);
});

test('objects that the webhook does not see come with the edit that labels them', async () => {
  const { rules, unseen } = await effectsIn({}, policy([labelling('k', '1')]), pod(), workload());
  expect(rules[0].total).toBe(0);
  expect(
    unseen.listed.map(({ intents }) => intents.map(({ path }) => path.slice(0, -1).join('.'))),
  ).toEqual([['metadata.labels'], ['spec.template.metadata.labels']]);
});
