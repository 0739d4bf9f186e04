import { expect, type Locator } from '@playwright/test';
import type { Designer } from './designer.ts';
import { button, unfold } from './form.ts';

export const press = (within: Locator, name: string) => button(within, name).click();

export const openScheduling = ({ form }: Designer) => unfold(form, 'Scheduling');

export async function openPlacement({ page }: Designer) {
  await page.getByRole('tab', { name: 'Placement' }).click();
  return page.getByRole('region', { name: 'Placement' });
}

export async function chooseCluster({ page }: Designer, item: string) {
  await page.getByRole('button', { name: /^Assuming/ }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

export async function pasteCluster(designer: Designer, text: string) {
  const dialog = designer.page.getByRole('dialog');
  await chooseCluster(designer, 'Use your own cluster');
  await press(dialog, 'Paste from kubectl…');
  await dialog.getByRole('textbox', { name: 'Output of kubectl get' }).fill(text);
  await press(dialog, 'Use this cluster');
  await expect(dialog).toBeHidden();
}

/** Fills one row of a node rule. With no value, the label only has to exist. */
export async function fillCondition(condition: Locator, key: string, value?: string) {
  const keyField = condition.getByLabel('Key', { exact: true });
  await expect(keyField).toBeFocused();
  await keyField.fill(key);
  if (value === undefined) {
    await condition.getByLabel('Operator').selectOption({ label: 'exists' });
    return;
  }
  await condition.getByLabel('Values').fill(value);
  await condition.getByLabel('Values').press('Enter');
}
