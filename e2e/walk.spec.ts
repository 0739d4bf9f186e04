import { writeFile } from 'node:fs/promises';
import { Random } from '../tools/oracle/fuzz/random.ts';
import { type Designer, expect, test } from './support/designer.ts';
import { expectAgreement } from './walk/agreement.ts';
import { answerPopups, STEPS } from './walk/steps.ts';
import { WORKSPACES } from './walk/workspaces.ts';

const SEED = Number(process.env.WALK_SEED ?? 1);
const LENGTH = Number(process.env.WALK_STEPS ?? 125);
const SETS = Object.entries(WORKSPACES);
/** Each leg starts from fresh files, since a long one would end up in YAML that is beyond repair. */
const LEG = Math.min(150, Math.ceil(LENGTH / SETS.length));

const WEIGHTED = Object.entries(STEPS).flatMap(([name, [weight, step]]) =>
  Array(weight).fill({ name, step }),
);

/** Presses Undo or Redo for as long as there is something to, or `most` times. Returns how often. */
function pressRepeatedly({ page }: Designer, name: string, most = Infinity) {
  const button = page.getByRole('banner').getByRole('button', { name });
  return button.evaluate(async (element, limit) => {
    let presses = 0;
    for (; presses < limit && !element.matches(':disabled, [aria-disabled=true]'); presses++) {
      element.click();
      await new Promise((resume) => setTimeout(resume));
    }
    return presses;
  }, most);
}

/** Undoes all, redoes all, and reloads. Returns the workspace, at which the history now starts. */
async function rewindAndReload(designer: Designer, start: unknown) {
  const end = await designer.workspace();
  const undone = await pressRepeatedly(designer, 'Undo');
  expect(await designer.workspace()).toEqual(start);
  await expectAgreement(designer);
  await pressRepeatedly(designer, 'Redo', undone);
  await designer.page.reload();
  await expect(designer.verdict).not.toHaveText('Checking…');
  expect(await designer.workspace()).toEqual(end);
  await expectAgreement(designer);
  return end;
}

for (let leg = 0; leg * LEG < LENGTH; leg++) {
  const [subject, files] = SETS[leg % SETS.length];
  test(`a random walk through ${subject} harms nothing (seed ${SEED}, leg ${leg})`, async ({
    designer,
    errors,
  }) => {
    test.setTimeout(60_000 + LEG * 3000);
    designer.page.setDefaultTimeout(30_000);
    const random = new Random(SEED, leg);
    // Scripts from the text would announce themselves this way.
    designer.page.on('dialog', (dialog) => {
      if (dialog.type() === 'alert') errors.push('The text ran as a script.');
      void dialog.accept();
    });
    await designer.pick(files);
    for (const [name, text] of Object.entries(files)) await designer.expectText(name).toBe(text);
    await designer.saved();
    await designer.page.reload();
    await expect(designer.editor).toBeAttached();
    let start = await designer.workspace();

    const log = [];
    try {
      while (log.length < LEG) {
        const { name, step } = random.pick(WEIGHTED);
        const entry = [name];
        log.push(entry);
        entry.push(await step(designer, random));
        entry.push(await answerPopups(designer, random));
        await expectAgreement(designer);
        if (log.length === LEG || random.percent(2)) {
          entry.push('reload');
          start = await rewindAndReload(designer, start);
        }
        expect(errors).toEqual([]);
      }
    } finally {
      // A page that hangs or has closed must not hide the steps, or the error.
      const last = await designer.workspace().catch(String);
      const lines = [...log, last].map((one) => JSON.stringify(one));
      await writeFile(test.info().outputPath('walk.jsonl'), lines.join('\n'));
    }
  });
}
