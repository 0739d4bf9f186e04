import fc from 'fast-check';
import { expect, test } from 'vitest';
import { objectId } from '../core/render/object.ts';
import { diffWorkspace } from '../persist/patch.ts';
import { EMPTY_WORKSPACE } from '../persist/workspace.ts';
import { applyReportChanges } from './report.ts';
import { createService } from './service.ts';

const map = (name, rest = '') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n${rest}`;
const workspaceOf = (documents) => ({
  files: [{ name: 'a', text: documents.join('---\n') }],
  settings: {},
});

test('an edit brings back only the report that changed', async () => {
  const service = createService();
  const documents = ['a', 'b', 'c'].map((name) => map(name, 'datta: {}\n'));
  const before = workspaceOf(documents);
  await service.findings(diffWorkspace(EMPTY_WORKSPACE, before));
  const { reports: changes } = await service.findings(
    diffWorkspace(before, workspaceOf(documents.with(1, map('b')))),
  );
  expect(changes.get('a')).toMatchObject({
    start: 1,
    end: 2,
    items: [{ name: 'b', problems: [] }],
  });
});

test('after any edits, the changes add up to what a new worker reports', async () => {
  const document = fc.constantFrom(
    map('a'),
    map('A'),
    map('a', 'datta: {}\n'),
    map('a', '\ndatta: {}\n'),
    map('a', map('b')),
    'a: [\n',
    '',
  );
  const agrees = async (steps) => {
    const service = createService();
    let [workspace, reports] = [EMPTY_WORKSPACE, new Map()];
    for (const next of steps.map(workspaceOf)) {
      reports = applyReportChanges(
        reports,
        (await service.findings(diffWorkspace(workspace, next))).reports,
      );
      workspace = next;
    }
    const { reports: changes } = await createService().findings(
      diffWorkspace(EMPTY_WORKSPACE, workspace),
    );
    expect(reports).toEqual(applyReportChanges(new Map(), changes));
  };
  const steps = fc.array(fc.array(document, { maxLength: 3 }), { maxLength: 4 });
  await fc.assert(fc.asyncProperty(steps, agrees), { seed: 1, numRuns: 200 });
});

/** As the page does: an urgent answer, then the backlog, then the whole answer. */
async function inTwoAnswers(service, before, after, reports, selection) {
  const first = await service.findings(diffWorkspace(before, after), { selection, isUrgent: true });
  while (service.catchUp() > 0);
  const second = await service.findings(undefined, { selection });
  const early = applyReportChanges(reports, first.reports);
  return { first, second, early, late: applyReportChanges(early, second.reports) };
}

const verdictsIn = (reports) => [...reports.values()].flat().map(({ verdict }) => verdict);

test('an edited object is answered before all that depend on it, which then catch up', async () => {
  const namespace = (name) => `apiVersion: v1
kind: Namespace
metadata:
  name: shop
  labels: {pod-security.kubernetes.io/enforce: ${name}}
`;
  const pods = Array.from(
    { length: 30 },
    (_, at) => `apiVersion: v1
kind: Pod
metadata: {name: p${at}, namespace: shop}
spec: {hostNetwork: true, containers: [{name: a, image: a}]}
`,
  );
  const [before, after] = ['privileged', 'baseline'].map((level) =>
    workspaceOf([...pods, namespace(level)]),
  );
  const service = createService();
  const { reports } = await service.findings(diffWorkspace(EMPTY_WORKSPACE, before));
  const known = applyReportChanges(new Map(), reports);
  const { first, second, early, late } = await inTwoAnswers(service, before, after, known);
  expect(early.get('a').at(-1).labels).toBe('pod-security.kubernetes.io/enforce=baseline');
  expect([first.reviewsToCome, second.reviewsToCome]).toEqual([20, 0]);
  expect(verdictsIn(late)).toEqual([...pods.map(() => 'rejected'), 'accepted']);
});

test.each([
  { selected: 'app-7', shown: ['app-7'] },
  { selected: undefined, shown: ['app-0', 'app-1', 'app-2'] },
])('of many targets, $shown are answered first', async ({ selected, shown }) => {
  const workload = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: a}\n';
  const files = Array.from({ length: 12 }, (_, at) => [
    { name: `app-${at}/kustomization.yaml`, text: 'resources: [a.yaml]\n' },
    { name: `app-${at}/a.yaml`, text: at < 2 ? map('a') : workload },
  ]).flat();
  const workspace = { files, settings: {} };
  const id = selected && objectId(selected, { file: `${selected}/a.yaml`, document: 0, item: 0 });
  const answers = await inTwoAnswers(createService(), EMPTY_WORKSPACE, workspace, new Map(), id);
  expect([...answers.early.values()].flat().map(({ target }) => target)).toEqual(shown);
  expect(answers.first.targetsToCome).toBe(12 - shown.length);
  const whole = await createService().findings(diffWorkspace(EMPTY_WORKSPACE, workspace));
  expect(answers.late).toEqual(applyReportChanges(new Map(), whole.reports));
});
