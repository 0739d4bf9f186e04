import { expect, test } from './support/designer.ts';
import { button, field } from './support/form.ts';

/** Runs in the page. Tells when a worker has answered, which the page itself must not show yet. */
function countAnswers() {
  window.answers = 0;
  window.Worker = class extends Worker {
    constructor(url, options) {
      super(url, options);
      this.addEventListener('message', ({ data }) => data.value?.changes && window.answers++);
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
