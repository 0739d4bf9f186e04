import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { createTar } from 'nanotar';
import { expect, test } from './support/designer.ts';
import { button, chooseFromMenu, field, unfold } from './support/form.ts';
import { openPlacement, openScheduling } from './support/scheduling.ts';

const CHART = {
  'web/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  'web/values.yaml': `# -- How many pods serve the shop
replicas: 1
image:
  tag: "1.27"
tolerations: []
login:
  phrase: ""
ingress:
  enabled: false
`,
  'web/templates/deployment.yaml': `apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  namespace: {{ .Release.Namespace }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
        - name: app
          image: "nginx:{{ .Values.image.tag }}"
          ports:
            - containerPort: 8080
      {{- with .Values.tolerations }}
      tolerations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
`,
  // Only a render can tell that the phrase goes into it.
  'web/templates/secret.yaml': `{{- $all := .Values }}
apiVersion: v1
kind: Secret
metadata:
  name: login
stringData:
  phrase: {{ $all.login.phrase | quote }}
  salt: {{ randAlphaNum 8 | quote }}
`,
  'web/templates/ingress.yaml': '{{- if .Values.ingress.enabled }}{{ fail "No host" }}{{ end }}\n',
};
const PROD = 'replicas: -3\nlogin:\n  phrase: blue walrus\n';

async function openChart({ page, form }, folder: string) {
  for (const [name, text] of Object.entries({ ...CHART, 'web/values-prod.yaml': PROD })) {
    await mkdir(path.dirname(path.join(folder, name)), { recursive: true });
    await writeFile(path.join(folder, name), text);
  }
  await page.getByLabel('Open folder').setInputFiles(path.join(folder, 'web'));
  await expect(form.getByRole('heading', { name: 'Deployment release-name' })).toBeVisible();
  return form.getByRole('region', { name: 'Release' });
}

test('a chart becomes a release, which the forms edit through its values', async ({
  designer,
  page,
}, info) => {
  const { form, verdict } = designer;
  const release = await openChart(designer, info.outputPath());
  await button(release, 'values-prod.yaml').click();
  await expect(page.getByRole('button', { name: 'Target: web (prod)' })).toBeVisible();
  await expect(verdict).toContainText('reject 1');
  await designer.expectMarked('error').toEqual(['-3']);

  await field(release, 'Release name').pressSequentially('my-shop');
  await field(release, 'Release namespace').pressSequentially('prod');
  await expect(form.getByRole('heading', { name: 'Deployment my-shop' })).toBeVisible();
  await field(form, 'Replicas').clear();
  await field(form, 'Replicas').pressSequentially('12');
  const scheduling = await openScheduling(designer);
  await button(scheduling, 'Add toleration').click();
  await page.keyboard.type('gpu');
  await designer
    .expectText('web/values-prod.yaml')
    .toMatch(/^replicas: 12\nlogin:\n.*\ntolerations:\n *- key: gpu\n/);
  expect(await designer.text('web/values.yaml')).toBe(CHART['web/values.yaml']);
  await expect(await openPlacement(designer)).toContainText('my-shop');

  await designer.choose('Export', 'Copy helm upgrade command');
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(
      /^helm upgrade --install my-shop \.\/web --namespace prod --values - <<'EOF'\nreplicas: 12\n/,
    );

  await chooseFromMenu(release, 'Add values', 'New file');
  await field(form, 'Replicas').fill('4');
  await designer.expectText('web/values-custom.yaml').toBe('replicas: 4\n');
  await button(release, 'Move values-custom.yaml up').click();
  await expect(field(form, 'Replicas')).toHaveValue('12');

  await designer.saved();
  await page.reload();
  await expect(field(release, 'Release name')).toHaveValue('my-shop');
  await button(release, 'Remove target').click();
  await expect(form.getByRole('heading', { name: 'Deployment release-name' })).toBeVisible();
  expect((await designer.workspace()).settings.targets).toBeUndefined();
});

test('a packed chart shows what its templates fix, and keeps its Secret out of a link', async ({
  designer,
  page,
  freshBrowser,
}) => {
  const { form } = designer;
  const entries = Object.entries(CHART).map(([name, data]) => ({ name, data }));
  await designer.pick({ 'web-1.0.0.tgz': gzipSync(createTar(entries)), 'values-prod.yaml': PROD });

  const port = field(form, 'Port');
  await expect(port).toHaveAttribute('readonly');
  await expect(field(form, 'Image')).not.toHaveAttribute('readonly');
  await port.focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(designer.editor).toBeFocused();
  await page.keyboard.type('1');
  await expect(port).toHaveValue('18080');
  await designer
    .expectText('web-1.0.0.tgz/templates/deployment.yaml')
    .toContain('containerPort: 18080');

  await designer.type(['Home', 'Shift+End'], '- containerPort: {{ .Values.replicas }}');
  await expect(port).toHaveValue('1');
  await port.click();
  await expect(port).not.toHaveAttribute('readonly');

  await designer.command('Secret login');
  await expect(await unfold(form, 'Secret data')).toContainText('differs at each install');

  const recipient = await freshBrowser(await designer.share());
  expect(await recipient.text('values-prod.yaml')).toBe(
    PROD.replace('blue walrus', 'LEFT-OUT-OF-LINK'),
  );
});

test('values are completed and explained from the chart, and templates are left alone', async ({
  designer,
  page,
}, info) => {
  const release = await openChart(designer, info.outputPath());
  await chooseFromMenu(release, 'New target', 'With new values…');
  await field(page.getByRole('dialog'), 'Name').fill('test');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Target: web (test)' })).toBeVisible();

  const suggestion = (name) =>
    page.getByRole('listbox', { name: 'Suggest' }).getByRole('option', { name });
  await designer.type([], 'repl');
  await expect(suggestion('replicas')).toBeVisible();
  await page.keyboard.press('Enter');
  await page.keyboard.type('5\ningr');
  await expect(suggestion('ingress')).toBeVisible();
  await page.keyboard.press('Enter');
  await expect(suggestion('enabled')).toBeVisible();
  await page.keyboard.type('enabled: false');
  await designer.expectText('web/values-test.yaml').toBe('replicas: 5\ningress:\n  enabled: false');
  await expect(field(designer.form, 'Replicas')).toHaveValue('5');

  const hover = page.locator('.monaco-hover:visible');
  await page.locator('.view-line').getByText('replicas').hover();
  await expect(hover).toContainText(
    /Default: 1.*How many pods serve the shop.*Affects 1 object.*Deployment release-name/s,
  );
  await page.keyboard.press('Escape');
  await designer.verdict.hover();
  await page.locator('.view-line').getByText('enabled').hover();
  await expect(hover).toContainText('Read by templates/ingress.yaml, which makes nothing now.');

  await designer.type([], '\n[');
  await expect(designer.form).toContainText('would not build');
  await expect(field(designer.form, 'Replicas')).toHaveAttribute('readonly');
  await designer.type(['Backspace']);
  await expect(field(designer.form, 'Replicas')).not.toHaveAttribute('readonly');

  await designer.command('deployment.yaml');
  await expect(page.locator('.view-line').getByText('with', { exact: true })).toHaveCSS(
    'font-weight',
    '700',
  );
  await designer.type(['Control+End'], 'ki\nspec: ');
  await designer
    .expectText('web/templates/deployment.yaml')
    .toMatch(/\{\{- end \}\}\n *ki\n *spec: $/);
});
