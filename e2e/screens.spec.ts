import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/designer.ts';
import { TOURS } from './support/tour.ts';

for (const [subject, tour] of Object.entries(TOURS)) {
  test(`axe finds nothing serious on the screens of ${subject}, in light or dark`, async ({
    designer,
    page,
  }) => {
    test.slow();
    const found: string[] = [];
    await tour(designer, async (screen, part) => {
      await part.evaluate((element) => element.setAttribute('data-visited', ''));
      for (const colorScheme of ['dark', 'light'] as const) {
        await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
        const axe = new AxeBuilder({ page }).include('[data-visited]').setLegacyMode();
        // Only colours differ between the two.
        if (colorScheme === 'dark') axe.withRules('color-contrast');
        const { violations } = await axe.analyze();
        for (const { id, impact, nodes } of violations) {
          if (impact !== 'serious' && impact !== 'critical') continue;
          found.push(`${screen}, ${colorScheme}: ${id} ${nodes[0].html}`);
        }
      }
      await part.evaluate((element) => element.removeAttribute('data-visited'));
    });
    expect(found).toEqual([]);
  });

  test(`the screens of ${subject} fit on a phone`, async ({ designer, page }) => {
    await page.setViewportSize({ width: 390, height: 844 });
    await tour(designer, async (screen, part) => {
      const { x, width } = await part.boundingBox();
      expect.soft(x >= 0 && x + width <= 390, screen).toBe(true);
      expect.soft(await part.evaluate((one) => one.scrollWidth - one.clientWidth), screen).toBe(0);
    });
  });
}

test('the header keeps to one row beside a target’s name', async ({ designer, page }) => {
  await page.setViewportSize({ width: 1024, height: 768 });
  const header = page.getByRole('banner');
  const { height } = await header.boundingBox();
  await designer.choose('New', 'Kustomize overlays');
  await expect(header).toContainText('overlays/production');
  await designer.command('Keep every object as its baseline');
  await expect(header).toContainText('Review');
  expect((await header.boundingBox()).height).toBe(height);
  await expect(header.getByRole('button', { name: 'Share' })).toBeInViewport({ ratio: 1 });
});
