import { valueAt } from '../../src/core/base/json.ts';
import { objectId } from '../../src/core/render/object.ts';
import type { Scalar } from '../../src/core/yaml/node.ts';
import { readDocument } from '../../src/core/yaml/read.ts';
import { splitDocuments } from '../../src/core/yaml/split.ts';
import { type Designer, expect } from '../support/designer.ts';
import { analyzeAfresh, staleFindings } from './fresh.ts';

/** Runs in the page. An input that has the keyboard may hold a draft, and is left out. */
function look() {
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  const inputs = all('[aria-label=Form] [data-path]:has(> label) > :is(input, textarea)');
  const crash = /stopped working|Cannot read prop|is not (a function|iterable)|call stack/;
  const [problems] = all('section[aria-label=Problems]');
  const list = problems?.firstElementChild;
  const isNarrowed = all('[aria-label="Problems of"] input')[1]?.checked;
  return {
    findings: {
      verdict: all('[aria-label=Verdict]')[0].textContent,
      rows:
        problems &&
        [...problems.querySelectorAll('[data-row]')].map((row) => ({
          reason: row.title.split(': ').at(-1),
          message: row.querySelector(':scope > span:last-child').firstChild.textContent,
        })),
      areAll: !!list && !isNarrowed && list.scrollHeight <= list.clientHeight,
    },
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

const textOf = ({ files }, name: string) => files.find((file) => file.name === name)?.text ?? '';

/** What the form should show: the object as its target renders it, or else as it is written. */
async function selectedObject(workspace, selection) {
  if (!selection) return undefined;
  if (selection.target && !selection.whole) {
    const id = objectId(selection.target, selection);
    return (await analyzeAfresh(workspace)).documents.find((one) => one.id === id)?.written;
  }
  const text = textOf(workspace, selection.file);
  const { start, end } = splitDocuments(text)[selection.document] ?? { start: 0, end: 0 };
  return readDocument(text.slice(start, end)).objects[selection.item]?.value;
}

/** Where the form, the editor or the findings show something other than the text says. */
export async function disagreements({ page }: Designer): Promise<string[]> {
  const { workspace, selection, crash, fields, lines, findings } = await page.evaluate(look);
  const file = inked(textOf(workspace, selection?.shown ?? selection?.file));
  const object = await selectedObject(workspace, selection);
  const wrongFields = fields.flatMap(({ id, shown }) => {
    const written = valueAt(object, pathOf(id));
    if (typeof written === 'object' && written !== null) return [];
    if (waysToShow(written).includes(shown)) return [];
    return `The form shows “${shown}” at ${pathOf(id).join('.')}, where the text has “${written}”.`;
  });
  const wrongLines = lines
    .filter((line) => !file.includes(inked(line)))
    .map((line) => `The editor shows “${line}”, which is not in the file.`);
  return [
    ...(crash ? [`The page says “${crash}”.`] : []),
    ...wrongFields,
    ...wrongLines,
    ...(await staleFindings(workspace, findings)),
  ];
}

export const expectAgreement = (designer: Designer) =>
  expect.poll(() => disagreements(designer), { intervals: [20, 100, 500] }).toEqual([]);
