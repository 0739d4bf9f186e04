import { expect, test } from './support/designer.ts';

const MISSPELT = 'apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndatta: {}\n';

test('an opened file gets a verdict, and a fix is one undo step', async ({ designer }) => {
  await designer.open(MISSPELT);
  await expect(designer.verdict).toContainText('would reject 1 object');
  await designer.problems.getByRole('button', { name: /^(Rename|Change|Use).*data/ }).click();
  await designer.expectText().toBe(MISSPELT.replace('datta', 'data'));
  await expect(designer.verdict).not.toContainText('reject');
  await designer.undo();
  await designer.expectText().toBe(MISSPELT);
});
