import type { Locator } from '@playwright/test';

/** Controls by their exact name. Where several have it, the first: the one highest on the page. */
const named = (role) => (scope: Locator, name: string) =>
  scope.getByRole(role, { name, exact: true }).first();

export const button = named('button');
export const group = named('group');

/** An input, a text area or a select. */
export function field(scope: Locator, name: string): Locator {
  const options = { name, exact: true };
  return scope.getByRole('textbox', options).or(scope.getByRole('combobox', options)).first();
}

/** Unfolds a section, and returns it. */
export async function unfold(scope: Locator, title: string): Promise<Locator> {
  const heading = button(scope, title);
  if ((await heading.getAttribute('aria-expanded')) === 'false') await heading.click();
  return group(scope, title);
}

export async function chooseFromMenu(scope: Locator, menu: string, item: string | RegExp) {
  await button(scope, menu).press('Enter');
  await scope.page().getByRole('menuitem', { name: item }).first().click();
}
