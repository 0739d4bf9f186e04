import { expect, test } from './support/designer.ts';
import { button, field } from './support/form.ts';
import { configMaps } from './support/manifests.ts';

/** Runs in the page. Tells when a worker has answered, which the page itself must not show yet. */
function countAnswers() {
  window.answers = 0;
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener('message', ({ data }) => data.value?.reports && window.answers++);
    }
  };
}

test('a finding that arrives during a click does not take the button away', async ({
  designer,
  page,
}) => {
  await page.addInitScript(countAnswers);
  await page.clock.install();
  await designer.goto();
  const heading = button(designer.form, 'Containers');
  const wasOpen = await heading.getAttribute('aria-expanded');
  await heading.hover();
  await page.clock.pauseAt(Date.now() + 600_000);
  await page.mouse.down();

  await page.evaluate(() => (window.answers = 0));
  await field(designer.form, 'Name').fill('Not a name');
  await expect.poll(() => page.evaluate(() => window.answers)).toBeGreaterThan(0);
  await page.mouse.up();
  await page.clock.resume();
  await expect(heading).not.toHaveAttribute('aria-expanded', wasOpen);
  await expect(designer.verdict).toContainText('reject');
});

test('a double click on a fix, a Remove or a dialog’s button acts once', async ({
  designer,
  page,
}) => {
  // Slow enough for the page to move the next button under the pointer.
  const twice = (target) => target.first().dblclick({ delay: 150 });
  await designer.open(configMaps(3, 'datta: {a: x, b: y, c: z}\n'));
  await twice(designer.problems.getByRole('button', { name: 'Rename to data' }));
  await designer.saved();
  expect((await designer.text()).match(/datta/g)).toHaveLength(2);
  await twice(designer.form.getByRole('button', { name: 'Remove entry a' }));
  await designer.expectText().toContain('data: {b: y, c: z}');
  await twice(page.getByRole('button', { name: 'Share' }));
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');

  await twice(field(designer.form, 'Name'));
  await page.keyboard.type('word');
  await designer.expectText().toContain('name: map-word');
});
