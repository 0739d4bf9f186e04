import fs from 'node:fs';
import { expect, test } from '../support/designer.ts';

const live = fs.readFileSync('src/core/update/fixtures/live-statefulsets.yaml', 'utf8');

test('D. Review an update', async ({ designer, page }) => {
  const changes = page.getByRole('region', { name: 'Changes' });
  await designer.open(live);
  await page.getByRole('tab', { name: 'Changes' }).click();
  await changes.getByRole('button', { name: 'Keep this as the baseline' }).click();
  await expect(changes).toContainText('No changes');

  const cleanUp = changes.getByRole('button', { name: 'Clean up' });
  await cleanUp.click();
  await designer.expectText().not.toMatch(/status:|uid:|last-applied|dnsPolicy|volumeMode/);
  await designer.undo();
  await designer.expectText().toBe(live);
  await cleanUp.click();
  await designer.expectText().not.toBe(live);
  await expect(changes).toContainText('No changes');
  await expect(designer.verdict).toContainText('accept');

  const edited = (await designer.text())
    .replace('postgres:16', 'postgres:17')
    .replace('storage: 10Gi', 'storage: 20Gi')
    .replace(/( +)- containerPort: 5432/, '$&\n$1- containerPort: 9187');
  await designer.rewrite(edited);
  await page.getByRole('tab', { name: 'Changes' }).click();

  await expect(designer.verdict).toContainText('reject');
  await expect(changes).toContainText(
    'spec › volumeClaimTemplates › data › spec › resources › requests › storage cannot change',
  );
  await expect(changes).toContainText('one at a time, from db-2 down to db-0');
  await expect(changes).toContainText(
    /Cannot change.*storage: 20Gi.*Your edits.*postgres:17.*9187.*Server defaults.*protocol: TCP/,
  );

  await designer.chooseVersion('1.37');
  await expect(designer.verdict).toContainText('Kubernetes 1.37 (from source) would reject');
  await designer.rewrite(edited.replace('storage: 20Gi', 'storage: 10Gi'));
  await expect(designer.verdict).toContainText('accept');
  const comparison = await designer.compareVersions();
  await expect(comparison.getByRole('region', { name: 'StatefulSet db' })).toContainText(
    /Stored value.*rollingUpdate\.maxUnavailable.*1\.34 not set.*1\.37 1/,
  );
});
