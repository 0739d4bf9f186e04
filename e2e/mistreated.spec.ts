import { stringify } from '../src/core/yaml/write.ts';
import { Random } from '../tools/oracle/fuzz/random.ts';
import { mangled } from '../tools/rough/mangle.ts';
import { shapeOf } from '../tools/rough/schema.ts';
import { STARTS } from '../tools/rough/starts.ts';
import { expect, test } from './support/designer.ts';
import { button } from './support/form.ts';
import { disagreements } from './walk/agreement.ts';

const SEED = Number(process.env.WALK_SEED ?? 1);
const OBJECTS = Number(process.env.WALK_OBJECTS ?? 10);

/** At the limits, where a panel that recurses or spells out aliases would give way. */
const EXTREMES = [
  `kind: Deep\nspec: ${'{a: '.repeat(499)}1${'}'.repeat(499)}\n`,
  `apiVersion: v1\nkind: Pod\nspec: {containers: [{args: [&a ${'a '.repeat(1e5)}${', *a'.repeat(5000)}]}]}\n`,
];

function mistreated(index: number): string {
  const random = new Random(SEED, index);
  const sample = random.pick(random.pick(Object.values(STARTS))(random)) ?? { kind: 'Pod' };
  const once = mangled(sample, shapeOf(sample), random);
  return stringify(mangled(once, shapeOf(sample), random));
}

test('wrongly typed and extreme objects crash no panel', async ({ designer, page, errors }) => {
  test.setTimeout(90_000 + OBJECTS * 3000);
  const documents = [...Array.from({ length: OBJECTS }, (_, at) => mistreated(at)), ...EXTREMES];
  const text = documents.join('---\n');
  await designer.open(text);
  await button(designer.form, 'Expand all').click();
  await page.getByRole('tab', { name: 'Stored' }).click();
  await page.getByRole('tab', { name: 'Placement' }).click();
  await designer.outline.getByRole('button', { name: 'test.yaml', exact: true }).click();

  for (const document of documents) {
    await page.keyboard.press('ArrowDown');
    await expect.poll(() => disagreements(designer), document.slice(0, 4000)).toEqual([]);
    expect(errors, document.slice(0, 4000)).toEqual([]);
  }
  const selection = await page.evaluate(() => window.manifestDesigner.selection());
  expect(selection.document).toBe(documents.length - 1);
  expect(await designer.text()).toBe(text);
});
