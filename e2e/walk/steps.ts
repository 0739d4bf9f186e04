import { isDeepStrictEqual } from 'node:util';
import type { Random } from '../../tools/oracle/fuzz/random.ts';
import { type Designer, expect } from '../support/designer.ts';
import { expectAgreement } from './agreement.ts';
import { changedTargets } from './fresh.ts';
import { WORKSPACES } from './workspaces.ts';

const WORDS = [
  ...`a web 7 0 -1 080 1e3 50% no null ~ a,b # é 日本 😀 " ' { [] *a __proto__`.split(' '),
  ' ',
  'a: b',
  '9223372036854775807',
  '<img src=x onerror=alert(1)>',
];
const VALUES = ['web', 'Web', '0', '2', '-1', '70000', 'true', 'null'];
const NAMES = ['test', 'more.yaml', 'base/more.yaml', 'web/templates/more.yaml', 'values.yaml'];
const YAML = [...WORDS, '\n', '\n---\n', ': ', '- ', '\t', '&a ', '|', '<<: ', '\r\n'];
const MOVES = ['ArrowDown', 'ArrowUp', 'End', 'Home', 'PageDown', 'PageUp', 'Control+End'];
const KEYS = ['Backspace', 'Delete', 'Enter', 'Tab', 'Shift+Tab', 'Alt+ArrowDown', 'Control+/'];

const TEXTS = Object.values(WORKSPACES).flatMap((files) => Object.values(files));

const FORM = '[aria-label=Form]';
const OUTLINE = '[aria-label=Outline]';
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

/** By script, which leaves the keyboard where it is. */
const showTab = ({ page }: Designer, name: string) =>
  page.locator(`[role=tab][id$=${name}][aria-selected=false]`).evaluateAll(([tab]) => tab?.click());

async function goIntoEditor(designer: Designer, random: Random) {
  await showTab(designer, 'yaml');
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

/** Keeps the YAML readable, as most edits of a patch or of values do. */
const retypeValue: Step = async (designer, random) => {
  if (!(await goIntoEditor(designer, random))) return undefined;
  const ups = Array(random.below(6)).fill('ArrowUp');
  await press(designer, 'Control+End', ...ups, 'End', 'Control+Shift+ArrowLeft');
  const text = random.pick(VALUES);
  await designer.page.keyboard.insertText(text);
  return [ups.length, text];
};

const paste: Step = async (designer, random) => {
  const moves = await goIntoEditor(designer, random);
  if (!moves) return undefined;
  const document = random.pick(random.pick(TEXTS).split(/^---/m));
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

/** Opens what a button of the header leads to, if it is there, and clicks one of the `choices`. */
const chooseFromHeader =
  (name: RegExp, choices: string): Step =>
  async (designer, random) => {
    const { page } = designer;
    const button = page
      .locator('header')
      .first()
      .getByRole('button', { name, includeHidden: true });
    if ((await button.count()) === 0) return undefined;
    // A dialog that the last step asked for may arrive only now, and take the key press.
    await expect(async () => {
      await answerPopups(designer, random);
      await button.press('Enter', { timeout: 5000 });
      await page.locator(choices).first().waitFor({ timeout: 5000 });
    }).toPass({ timeout: 30_000 });
    return onAny(designer, random, choices, 'click');
  };

const inTab =
  (name: string, step: Step): Step =>
  async (designer, random) => {
    await showTab(designer, name);
    return step(designer, random);
  };

const pressInTab = (name: string) =>
  inTab(name, click(`[id$=${name}-panel] :is(button, [role=button], [type=radio])`));

/** No other target may change, unless the page says that the edit goes to a shared place. */
const inForm = (step: Step) =>
  inTab('form', async (designer, random) => {
    const { page } = designer;
    const { target } = (await page.evaluate(() => window.manifestDesigner.selection())) ?? {};
    if (!target) return step(designer, random);
    const before = await designer.workspace();
    const isShared = page.locator('[data-tone=warning] > [aria-label="Where edits go"]');
    const wasShared = (await isShared.count()) > 0;
    const done = [await step(designer, random), await answerPopups(designer, random)];
    await expectAgreement(designer);
    const changed = await changedTargets(before, await designer.workspace());
    if (!wasShared && (await page.getByText('Fixed in the base').count()) === 0)
      expect(
        changed.filter((id) => id !== target),
        `Changed along with ${target}`,
      ).toEqual([]);
    return [...done, { changed }];
  });

/** Whatever one press changes, in however many files, one Undo takes back. */
const takenBack =
  (step: Step): Step =>
  async (designer, random) => {
    // An input may write its draft when the keyboard leaves it.
    await designer.page.evaluate(() => document.activeElement.blur());
    const before = await designer.workspace();
    const done = await step(designer, random);
    await expectAgreement(designer);
    await answerPopups(designer, random);
    if (isDeepStrictEqual(await designer.workspace(), before)) return done;
    await onAny(designer, random, 'header [aria-label=Undo]', 'click');
    expect(await designer.workspace()).toEqual(before);
    return [done, 'undone'];
  };

const pressInForm = inForm(click(`${FORM} button:not([data-fold])`));

const renameOrDelete: Step = async (designer, random) => {
  await designer.outline.getByRole('radio', { name: 'Files' }).evaluateAll(([one]) => one?.click());
  return onAny(designer, random, `${OUTLINE} [aria-label^="Actions for"]`, 'click');
};

/** Each with its weight. */
export const STEPS: Record<string, [number, Step]> = {
  'type in the editor': [10, typeYaml],
  'retype a value': [4, retypeValue],
  paste: [2, paste],
  'type in the form': [24, inForm(typeInForm)],
  'choose in the form': [8, inForm(click(`${FORM} select`))],
  'press in the form': [16, pressInForm],
  'press and undo': [4, takenBack(pressInForm)],
  'switch a setting or the base': [3, inForm(click(`${FORM} [type=checkbox]`))],
  unfold: [8, inTab('form', click(`${FORM} [data-fold][aria-expanded=false]`))],
  'press in the results': [3, click('[role=tabpanel] button:not([aria-label=Form] *)')],
  'press in Problems': [4, pressInTab('problems')],
  'press in Rendered': [2, pressInTab('rendered')],
  'press on the map': [2, pressInTab('map')],
  'select an object': [8, click(`${OUTLINE} [data-row]`)],
  'show files or objects': [1, click(`${OUTLINE} [type=radio]`)],
  'add or delete': [1, click(`${OUTLINE} button:not([data-row])`)],
  'rename or delete a file': [2, renameOrDelete],
  'switch tabs': [5, click('[role=tab]')],
  'switch versions': [2, chooseFromHeader(/^Kubernetes 1/, '[role=menuitemradio]')],
  'switch targets': [4, chooseFromHeader(/^Target: /, `${POPUP} [role=option]`)],
  review: [2, chooseFromHeader(/^Review$/, `${POPUP} :is([data-row], svg + strong)`)],
  'undo or redo': [8, undoOrRedo],
};

/** Answers whatever menu or dialog is open, at random, until none is. */
export async function answerPopups(designer: Designer, random: Random) {
  const popup = designer.page.locator(POPUP).filter({ visible: true });
  const answers = [];
  while ((await popup.count()) > 0) {
    const choices = `${POPUP} :is(button, [role^=menuitem])`;
    const nameField = `${POPUP} form input:not([type]), ${POPUP} form [type=text]`;
    if (answers.length < 3 && (await onAny(designer, random, nameField, 'focus')) !== undefined) {
      const name = random.pick(NAMES);
      await press(designer, 'Control+a');
      await designer.page.keyboard.insertText(name);
      answers.push([name, await press(designer, 'Enter')]);
    } else if (answers.length < 3) answers.push(await onAny(designer, random, choices, 'click'));
    else await press(designer, 'Escape');
  }
  return answers;
}
