import type { Workspace } from '../../src/persist/workspace.ts';

declare const manifestDesigner: { workspace: () => Workspace };

type Input = HTMLInputElement | HTMLTextAreaElement;

interface Options {
  name: string;
  text: string;
  /** How many fields of each object to change: written and unwritten ones in turn. */
  fields: number;
  seed: number;
}

/** Runs in the page, so it can use nothing outside itself. */
export async function exerciseFile({ name, text, fields, seed }: Options) {
  const result = { objects: 0, changes: 0, faults: new Array<string>() };
  const all = <E extends Element>(selector: string) => [...document.querySelectorAll<E>(selector)];
  const current = () => manifestDesigner.workspace().files.find((file) => file.name === name)?.text;
  const settle = () => new Promise((resolve) => setTimeout(resolve));

  async function until(what: string, isDone: () => boolean) {
    for (const deadline = Date.now() + 60_000; !isDone(); await settle()) {
      if (Date.now() > deadline) throw new Error(`${name}: gave up waiting for ${what}.`);
    }
  }

  async function type(input: Input | undefined, value: string) {
    if (!input) return;
    // React watches the element's own `value`, so a change must go past it to be noticed.
    Reflect.set(Object.getPrototypeOf(input), 'value', value, input);
    input.dispatchEvent(new Event('input', { bubbles: true }));
    // React has rendered by the next microtask, and painting each step would only take time.
    await Promise.resolve();
  }

  /** Inputs that write as they are typed in, apart from those whose change swaps the whole form. */
  function pickFields(): Input[] {
    const inputs = all<Input>(
      '[aria-label=Form] [data-path] > :is(input, textarea):not([readonly])',
    ).filter(
      (input) => !/^\/%22(kind|apiVersion)%22$|^$/.test(input.parentElement?.dataset.path ?? ''),
    );
    const groups = [inputs.filter(({ value }) => value), inputs.filter(({ value }) => !value)];
    const picked = Array.from({ length: fields }, (_, turn) => {
      const group = groups[turn % 2] ?? [];
      return group[(Math.imul(seed + turn * 7919, 2654435761) >>> 8) % group.length];
    });
    // A field may show in two panels, and is changed in only one.
    return [
      ...new Map(
        picked.flatMap((input) => (input ? [[input.parentElement?.dataset.path, input]] : [])),
      ).values(),
    ];
  }

  async function changeAndRevert() {
    const changed: [Input, string][] = [];
    for (const input of pickFields()) {
      const [before, value] = [current(), input.value];
      await type(input, `${value}7`);
      // A question about an alias is a refusal to write, which is no harm.
      all<HTMLElement>('[role=dialog] [aria-label=Close]')[0]?.click();
      if (current() !== before) changed.unshift([input, value]);
    }
    const names = changed.map(([input]) =>
      decodeURIComponent(input.parentElement?.dataset.path ?? ''),
    );
    for (const [input, value] of changed) await type(input, value);
    result.changes += changed.length;
    const lines = text.split('\n');
    const differing = current()
      ?.split('\n')
      .find((line, index) => line !== lines[index]);
    if (current() !== text) {
      result.faults.push(`left “${differing}” after changing ${names.join(', ')}`);
    }
  }

  await until('the file', () => current() !== undefined);
  await type(all<Input>('[aria-label="Search objects"]')[0], name);
  const rows = () => all<HTMLElement>('[aria-label=Outline] [data-row]');
  await until('its objects', () => rows().length > 1 && rows()[0]?.textContent === name);
  for (const row of rows().slice(1)) {
    row.click();
    await settle();
    // A panel that is still loading has a heading and nothing under it.
    await until(
      'the panels',
      () => all('[data-look=panel] > :last-child > :last-child:empty').length === 0,
    );
    result.objects++;
    if (all('[aria-label=Form] [data-fold][aria-expanded=false]').length > 0) {
      result.faults.push('a panel stayed folded');
    }
    if (current() === text) await changeAndRevert();
    else result.faults.push('changed by looking');
    if (result.faults.length > 0) break;
  }
  return result;
}
