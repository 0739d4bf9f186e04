import type { Random } from '../../tools/oracle/fuzz/random.ts';
import { type Designer, expect } from '../support/designer.ts';
import { WORKSPACES } from './workspaces.ts';

const WORDS = [
  ...`a web 7 0 -1 080 1e3 50% no null ~ a,b # é 日本 😀 " ' { [] *a __proto__`.split(' '),
  ' ',
  'a: b',
  '9223372036854775807',
  '<img src=x onerror=alert(1)>',
];
const YAML = [...WORDS, '\n', '\n---\n', ': ', '- ', '\t', '&a ', '|', '<<: ', '\r\n'];
const MOVES = ['ArrowDown', 'ArrowUp', 'End', 'Home', 'PageDown', 'PageUp', 'Control+End'];
const KEYS = ['Backspace', 'Delete', 'Enter', 'Tab', 'Shift+Tab', 'Alt+ArrowDown', 'Control+/'];

const FORM = '[aria-label=Form]';
const POPUP = ':is([role=menu], [role=dialog], dialog)';

/** Returns what it did, for the log of a failed walk. */
export type Step = (designer: Designer, random: Random) => Promise<unknown>;

/** Acts on one of the controls in view that match. Clicking by script saves waiting for frames. */
function onAny({ page }: Designer, random: Random, selector: string, action: 'click' | 'focus') {
  return page.evaluate(
    ([selector, action, place, choice]) => {
      const usable = [...document.querySelectorAll<HTMLElement>(selector)].filter(
        (one) => one.checkVisibility() && !one.matches(':disabled, [readonly], [inert] *'),
      );
      const control = usable[place % usable.length];
      if (!control) return undefined;
      if (control instanceof HTMLSelectElement) {
        control.selectedIndex = choice % control.length;
        control.dispatchEvent(new Event('change', { bubbles: true }));
      } else control[action]();
      const path = decodeURIComponent(control.closest('[data-path]')?.dataset.path ?? '');
      const name = control.ariaLabel ?? (control.value || control.textContent);
      return `${name.slice(0, 60)} ${path.replaceAll('"', '')}`;
    },
    [selector, action, random.below(1e6), random.below(1e6)] as const,
  );
}

const click =
  (selector: string): Step =>
  (designer, random) =>
    onAny(designer, random, selector, 'click');

async function press({ page }: Designer, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
  return keys.join(' ');
}

async function goIntoEditor(designer: Designer, random: Random) {
  await onAny(designer, random, '[role=tab]#yaml', 'click');
  if ((await designer.editor.count()) === 0) return undefined;
  await designer.editor.focus();
  return press(designer, random.pick(MOVES), random.pick(MOVES));
}

const typeYaml: Step = async (designer, random) => {
  const moves = await goIntoEditor(designer, random);
  if (!moves) return undefined;
  if (random.percent(35)) return [moves, await press(designer, random.pick(KEYS))];
  const text = random.pick(YAML);
  await designer.page.keyboard.insertText(text);
  // Broken YAML locks the form, so most slips are taken back.
  return [moves, text, random.percent(50) && (await press(designer, 'Control+z'))];
};

const paste: Step = async (designer, random) => {
  const moves = await goIntoEditor(designer, random);
  if (!moves) return undefined;
  const document = random.pick(random.pick(Object.values(random.pick(WORKSPACES))).split(/^---/m));
  const isWhole = random.percent(70);
  const text = isWhole ? `\n---\n${document}` : document.slice(-random.below(200));
  await designer.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  return [moves, text.length, await press(designer, isWhole ? 'Control+End' : 'End', 'Control+v')];
};

const typeInForm: Step = async (designer, random) => {
  const field = await onAny(designer, random, `${FORM} :is(input, textarea)`, 'focus');
  if (field === undefined) return undefined;
  const keys = random.pick([['End'], ['Control+a'], ['Control+a', 'Backspace']]);
  await press(designer, ...keys);
  const text = random.percent(85) ? random.pick(WORDS) : '';
  if (text) await designer.page.keyboard.insertText(text);
  return [field, keys, text, await press(designer, random.pick(['Tab', 'Enter', 'End']))];
};

const undoOrRedo: Step = (designer, random) =>
  press(designer, ...Array(random.pick([1, 1, 3])).fill(random.pick(['Control+z', 'Control+y'])));

const switchVersion: Step = async (designer, random) => {
  const { page } = designer;
  // A dialog that the last step asked for may arrive only now, and take the key press.
  await expect(async () => {
    await answerPopups(designer, random);
    await page.getByRole('button', { name: /^Kubernetes 1/ }).press('Enter', { timeout: 5000 });
    await page.getByRole('menuitemradio').first().waitFor({ timeout: 5000 });
  }).toPass({ timeout: 30_000 });
  return onAny(designer, random, '[role=menuitemradio]', 'click');
};

/** Each with its weight. */
export const STEPS: Record<string, [number, Step]> = {
  'type in the editor': [10, typeYaml],
  paste: [2, paste],
  'type in the form': [24, typeInForm],
  'choose in the form': [10, click(`${FORM} select`)],
  'press in the form': [20, click(`${FORM} button:not([data-fold])`)],
  unfold: [8, click(`${FORM} [data-fold][aria-expanded=false]`)],
  'press in the results': [6, click('[aria-label=Problems] button, [role=tabpanel] button')],
  'select an object': [8, click('[aria-label=Outline] [data-row]')],
  'add or delete': [1, click('[aria-label=Outline] button:not([data-row])')],
  'switch tabs': [5, click('[role=tab]')],
  'switch versions': [2, switchVersion],
  'undo or redo': [8, undoOrRedo],
};

/** Answers whatever menu or dialog is open, at random, until none is. */
export async function answerPopups(designer: Designer, random: Random) {
  const popup = designer.page.locator(POPUP).filter({ visible: true });
  const answers = [];
  while ((await popup.count()) > 0) {
    const choices = `${POPUP} :is(button, [role^=menuitem])`;
    if (answers.length < 3) answers.push(await onAny(designer, random, choices, 'click'));
    else await press(designer, 'Escape');
  }
  return answers;
}
