import { valueAt } from '../../src/core/base/json.ts';
import type { Scalar } from '../../src/core/yaml/node.ts';
import { readDocument } from '../../src/core/yaml/read.ts';
import { splitDocuments } from '../../src/core/yaml/split.ts';
import type { Designer } from '../support/designer.ts';

/** Runs in the page. An input that has the keyboard may hold a draft, and is left out. */
function look() {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const inputs = all('[aria-label=Form] [data-path]:has(> label) > :is(input, textarea)');
  const crash = /stopped working|Cannot read prop|is not (a function|iterable)|call stack/;
  return {
    workspace: window.manifestDesigner.workspace(),
    selection: window.manifestDesigner.selection(),
    crash: crash.exec(document.body.textContent)?.[0],
    fields: inputs
      .filter((input) => input !== document.activeElement && !input.readOnly)
      .map(({ parentElement, value }) => ({ id: parentElement.dataset.path, shown: value })),
    lines: all('.view-line')
      .filter((line) => line.checkVisibility())
      .map((line) => line.textContent),
  };
}

const pathOf = (id: string) =>
  id
    .split('/')
    .slice(1)
    .map((step) => JSON.parse(decodeURIComponent(step)));

/** A Secret's values show decoded and a file's mode in octal, and an input holds no carriage return. */
function waysToShow(value: Scalar | undefined): string[] {
  const text = String(value ?? '');
  if (typeof value === 'number')
    return [text, value.toString(8).padStart(4, '0'), `0${value.toString(8)}`];
  return [text, Buffer.from(text, 'base64').toString()].map((one) => one.replaceAll('\r\n', '\n'));
}

/** The editor draws blanks and control characters in ways of its own. */
const inked = (text: string) => text.replace(/[^!-~]/g, '');

/** Where the form or the editor shows something other than the text says. */
export async function disagreements({ page }: Designer): Promise<string[]> {
  const { workspace, selection, crash, fields, lines } = await page.evaluate(look);
  const text = workspace.files.find(({ name }) => name === selection?.file)?.text ?? '';
  const file = inked(text);
  const { start, end } = splitDocuments(text)[selection?.document] ?? { start: 0, end: 0 };
  const object = readDocument(text.slice(start, end)).objects[selection?.item]?.value;
  const wrongFields = fields.flatMap(({ id, shown }) => {
    const written = valueAt(object, pathOf(id));
    if (typeof written === 'object' && written !== null) return [];
    if (waysToShow(written).includes(shown)) return [];
    return `The form shows “${shown}” at ${pathOf(id).join('.')}, where the text has “${written}”.`;
  });
  const wrongLines = lines
    .filter((line) => !file.includes(inked(line)))
    .map((line) => `The editor shows “${line}”, which is not in the file.`);
  return [...(crash ? [`The page says “${crash}”.`] : []), ...wrongFields, ...wrongLines];
}
