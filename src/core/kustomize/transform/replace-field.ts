import { isCollection, type Json } from '../../base/json.ts';
import { applySplices } from '../../base/text.ts';
import { diffIntents, editDocument, WHOLE_DOCUMENT } from '../../yaml/edit.ts';
import { BuildFault, fail, orFault } from '../build/fault.ts';
import type { Layer } from '../build/layer.ts';
import { goJson } from '../../base/go/json.ts';
import { resolveScalar } from '../read/dialect.ts';
import { inlineYaml } from '../read/documents.ts';
import { spellingOf, textOf } from '../trace/spelling.ts';
import type { Spot } from '../trace/spot.ts';
import { child, made, textIn, type Traced } from '../trace/traced.ts';
import { changeMatches } from './field-path.ts';

const isUntyped = (field: Traced) =>
  field.value === undefined || (spellingOf(field).isUntyped && !spellingOf(field).quoted);

/** A scalar keeps its type, and only takes the text. */
function retyped(field: Traced, text: string, by: Spot): Json {
  if (isUntyped(field)) return resolveScalar(text);
  if (typeof field.value === 'string') return text;
  const value = resolveScalar(text);
  const isFraction = /[.eE]/.test(spellingOf(field).text);
  const fits =
    typeof value === typeof field.value &&
    (typeof value !== 'number' || isFraction || !/[.eE]/.test(text));
  if (fits) return value;
  const type =
    field.value === null ? 'null' : typeof field.value === 'boolean' ? 'true or false' : 'a number';
  return fail(
    by,
    `This field holds ${type}, and keeps that type, which the source does not fit. Give it a text to start from.`,
  );
}

function spliced(old: string, text: string, options: Traced): string {
  const delimiter = textIn(options, 'delimiter');
  if (!delimiter) return text;
  const index = Number(child(options, 'index').value ?? 0);
  return old
    .split(delimiter)
    .toSpliced(Math.max(index, 0), index < 0 ? 0 : 1, text)
    .join(delimiter);
}

/** Matches `setFieldValue`. The value is the replacement's work, and before that its source's. */
export function replaceField(
  field: Traced,
  source: Traced,
  by: Spot,
  options: Traced,
  isText = false,
): Traced {
  const isWhole = isCollection(field.value === undefined ? source.value : field.value);
  if (isWhole && textIn(options, 'delimiter'))
    fail(options.by, 'A delimiter needs a single value, and the target is a list or map.');
  if (isWhole) return { ...source, over: made(source.value, by, field) };
  const text = spliced(textOf(field), textOf(source), options);
  const value = isText ? text : retyped(field, text, by);
  const spelling = { text, quoted: spellingOf(field).quoted, isUntyped: isUntyped(field) };
  return { value, by: source.by, spelling, over: made(value, by, field) };
}

/** Replaces a field of the JSON or YAML that a string holds. */
export function replaceInText(
  layer: Layer,
  field: Traced,
  steps: readonly string[],
  source: Traced,
  by: Spot,
  creates: boolean,
): Traced {
  const text = textOf(field);
  const data = layer.session.memory.reader.settings(
    { ...inlineYaml(field), text },
    by.role,
    layer.folder,
  );
  let [found, fits] = [false, true];
  const refuse = () =>
    fail(by, 'This path goes on inside a text, and finds nothing there. Correct it.');
  const { value } = changeMatches(data && isCollection(data.value) ? data : refuse(), steps, {
    by,
    creates,
    change(inner) {
      found = true;
      const replaced = (isText: boolean) =>
        replaceField(inner, source, by, made(undefined, by), isText);
      const typed = orFault(() => replaced(false));
      // Here a text that does not fit the field's type fails no build, and in JSON it changes nothing.
      fits &&= !(typed instanceof BuildFault);
      return typed instanceof BuildFault ? replaced(true) : typed;
    },
    changeInside: refuse,
  });
  if (!found) refuse();
  const isJson = /^\s*[{[]/.test(text);
  if (isJson && !fits) return field;
  let next: string;
  if (isJson) next = goJson(value, text.includes('\n') && text.includes('  ') ? '  ' : '');
  else {
    const { splices } = editDocument(text, WHOLE_DOCUMENT, diffIntents(data?.value, value), {
      shared: 'edit',
    });
    next = applySplices(text, splices ?? refuse()).trim();
  }
  return made(next, by, field);
}
