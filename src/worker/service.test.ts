import fc from 'fast-check';
import { expect, test } from 'vitest';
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
