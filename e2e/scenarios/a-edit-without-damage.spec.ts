import { expect, test } from '../support/designer.ts';
import { button, field } from '../support/form.ts';

const PRODUCTION = `# Checkout API. Owned by the payments team.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  labels: &labels
    app: checkout   # dashboards go by this
spec:
  replicas: 3
  selector: {matchLabels: *labels}
  template:
    metadata:
      labels: *labels
    spec:
      nodeSelector:
        pool: "general"

      # One to a node.
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - topologyKey: kubernetes.io/hostname
            labelSelector:
              matchLabels: *labels
      containers:
      - name: api
        image: 'shop/checkout:4.1.0'  # bumped by CI
        command:
        - sh
        - -c
        - |
          set -eu
          exec /api --port=8080   # not a YAML comment
        resources: &small
          requests: {cpu: 100m, memory: 64Mi}
        securityContext: {}
        volumeMounts:
        - {name: tmp, mountPath: /tmp}
        - {name: settings, mountPath: /etc/api}
      - name: proxy
        image: envoyproxy/envoy:v1.33.0
        resources:
          <<: *small
      volumes:
      - name: tmp
        emptyDir: {}
      - name: settings
        configMap:
          name: checkout
          defaultMode: 0644
`;
const BUMPED = PRODUCTION.replace('4.1.0', '4.2.0');

async function expectEverythingOpen({ form }) {
  await expect(field(form, 'Default mode')).toHaveValue('0644');
  await expect(field(form, 'Max surge')).toBeVisible();
  await expect(field(form, 'Container name')).toHaveValue('api');
  await expect(form.locator('[data-fold][aria-expanded=false]')).toHaveCount(0);
}

/** Starts with the keyboard in the editor. */
async function breakAndUndo(designer) {
  const { page, form } = designer;
  await page.keyboard.press('Control+Home');
  for (let line = 1; line < 5; line++) await page.keyboard.press('ArrowDown');
  await page.keyboard.type('     ');
  await expect(designer.verdict).toContainText('reject');
  await expect(form).toContainText('read-only until the YAML can be read');
  await expect(field(form, 'Image')).toHaveValue('shop/checkout:4.2.0');
  await expect(field(form, 'Image')).not.toBeEditable();

  await page.keyboard.press('Control+z');
  await designer.expectText().toBe(BUMPED);
  await expect(field(form, 'Image')).toBeEditable();
  await expect(designer.verdict).not.toContainText('reject');
  await page.keyboard.press('Control+z');
  await designer.expectText().toBe(PRODUCTION);
}

test('A: production YAML is edited without damage', async ({ designer }) => {
  const { page, form } = designer;
  await designer.open(PRODUCTION);
  await expect(page.getByRole('textbox', { name: 'Image' })).toHaveValue('shop/checkout:4.1.0');
  await button(form, 'Expand all').click();
  await expectEverythingOpen(designer);
  expect(await designer.text()).toBe(PRODUCTION);

  await field(form, 'Image').fill('shop/checkout:4.2.0');
  await designer.expectText().toBe(BUMPED);
  await page.getByRole('code').getByText('bumped').click();
  await breakAndUndo(designer);
});

test('A: by keyboard alone', async ({ designer }) => {
  const { page, form } = designer;
  const { keyboard } = page;
  async function tabTo(target, key = 'Tab') {
    const element = await target.elementHandle();
    for (let presses = 0; presses < 60; presses++) {
      if (await element.evaluate((one) => one.contains(document.activeElement))) return;
      await keyboard.press(key);
    }
    throw new Error(`The keyboard never reached ${target}.`);
  }

  await designer.open(PRODUCTION);
  await tabTo(button(form, 'Expand all'));
  await keyboard.press('Enter');
  await expectEverythingOpen(designer);
  expect(await designer.text()).toBe(PRODUCTION);

  await tabTo(field(form, 'Image'));
  await keyboard.press('Backspace');
  await keyboard.type('shop/checkout:4.2.0');
  await designer.expectText().toBe(BUMPED);

  await tabTo(button(form, 'Collapse all'), 'Shift+Tab');
  await keyboard.press('Enter');
  await tabTo(button(form, 'Basics'));
  await keyboard.press('Enter');
  await tabTo(page.getByRole('code'));
  await breakAndUndo(designer);
});
