import { isEmpty, type Json } from '../../core/base/json.ts';
import type { Path } from '../../core/base/path.ts';
import { shift } from '../../core/base/text.ts';
import { listOf } from '../../core/base/wording.ts';
import { choicesOf, fieldAt, kindAt, typeName } from '../../core/language/fields.ts';
import { rootShape } from '../../core/language/root-shape.ts';
import type { Field } from '../../core/schema/shape.ts';
import { draftOf } from '../../core/yaml/edit/draft.ts';
import { KUBECTL_STYLE, Printer } from '../../core/yaml/edit/print.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { descriptionOf } from '../../state/descriptions.ts';
import { selectionAt } from '../../state/project.ts';
import { runQuery } from '../../state/query.ts';
import type { Binding } from './binding.ts';
import { placeAtPosition } from './cursor-place.ts';
import { escapeMarkdown } from './markers.ts';
import type { monaco } from './monaco.ts';
import { surroundingsOf } from './surroundings.ts';

const LONGEST_DEFAULT = 120;

/** Many defaults depend on other fields, so the object is reviewed again without this one. */
async function defaultOf(field: Field, id: ObjectId, path: Path): Promise<Json | undefined> {
  if (field.default !== undefined || field.required) return field.default;
  return runQuery('fieldDefault', { id, path }).catch(() => undefined);
}

function facts(field: Field, byDefault: Json | undefined): string[] {
  const lines = [];
  const choices = choicesOf(field.shape);
  if (choices.length > 0) lines.push(`One of ${listOf(choices)}.`);
  if (byDefault === undefined || isEmpty(byDefault)) return lines;
  const text = new Printer(KUBECTL_STYLE).flowValue(draftOf(byDefault));
  return text.length > LONGEST_DEFAULT ? lines : [...lines, `Default: ${text}`];
}

const paragraphs = (lines: readonly string[]) => lines.map(escapeMarkdown).join('\n\n');

async function explain(field: Field, itsDefault: Json | undefined | Promise<Json | undefined>) {
  const [description = '', byDefault] = await Promise.all([descriptionOf(field), itsDefault]);
  const type = typeName(field.shape) + (field.required ? ', required' : '');
  const title = `**${escapeMarkdown(field.name)}** *${escapeMarkdown(type)}*`;
  const contents = [
    `${title}\n\n${paragraphs(facts(field, byDefault))}`,
    paragraphs(description.split(/\n\s*\n|\n(?=\s*[-*] )/).map((text) => text.trim())),
  ];
  return contents.map((value) => ({ value }));
}

async function explainValuesKey(file: string, key: Path) {
  const { field, byDefault, reach } = await (await import('./values.ts')).explainKey(file, key);
  return [...(field ? await explain(field, byDefault) : []), ...(reach ? [{ value: reach }] : [])];
}

/** Explains the field under the pointer. Its findings come with their markers. */
export function hoverFor(binding: Binding): monaco.languages.HoverProvider {
  return {
    async provideHover(model, position) {
      if (model !== binding.model) return undefined;
      // Finding the place reads the whole document, which only a key is worth.
      if (!model.getLineContent(position.lineNumber).includes(':', position.column - 1))
        return undefined;
      const {
        place,
        start = 0,
        kustomize,
        settings,
        isValues,
      } = placeAtPosition(binding, position) ?? {};
      if (!place?.word || !place.isKey || !place.hasColon) return undefined;
      const range = binding.rangeOf(shift(place.range, start));
      const path = [...place.path, place.word];
      if (isValues) return { range, contents: await explainValuesKey(binding.file.name, path) };
      const { object } = selectionAt(binding.file, place.range.start + start);
      const { root, schema } = await surroundingsOf(place, kustomize, settings);
      const field = fieldAt(root ?? rootShape(kindAt(place), schema), path);
      if (!field) return undefined;

      const byDefault = kustomize ? field.default : defaultOf(field, object, path);
      return { range, contents: await explain(field, byDefault) };
    },
  };
}
