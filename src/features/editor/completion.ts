import { shift } from '../../core/base/text.ts';
import { complete } from '../../core/language/complete.ts';
import type { Completion } from '../../core/language/completion.ts';
import type { Field } from '../../core/schema/shape.ts';
import { descriptionOf } from '../../state/descriptions.ts';
import { documentAt, documentsOf } from '../../core/render/documents.ts';
import { workspaceSchema } from '../../state/shapes.ts';
import type { Accepting } from './accepting.ts';
import type { Binding } from './binding.ts';
import { placeAtPosition } from './cursor-place.ts';
import { monaco } from './monaco.ts';
import { surroundingsOf } from './surroundings.ts';

const { CompletionItemKind: Kind, CompletionItemInsertTextRule: Rule } = monaco.languages;

const ICONS = {
  field: Kind.Field,
  choice: Kind.EnumMember,
  name: Kind.Value,
  skeleton: Kind.Snippet,
};
const SUGGEST_AGAIN = {
  id: 'editor.action.triggerSuggest',
  title: '',
  arguments: [{ auto: true }],
};

interface Item extends monaco.languages.CompletionItem {
  field?: Field;
}

function toItem(completion: Completion, range: monaco.Range, rank: number, quote: string): Item {
  const { type, label, detail, snippet, field, continues } = completion;
  return {
    label: { label, description: detail },
    kind: ICONS[type],
    insertText: snippet,
    insertTextRules: Rule.InsertAsSnippet | Rule.KeepWhitespace,
    filterText: quote + label,
    sortText: String(rank).padStart(6, '0'),
    range,
    field,
    command: continues ? SUGGEST_AGAIN : undefined,
  };
}

/** Only an admission policy waits for this, and loads CEL. */
function suggestInExpression(binding: Binding, position: monaco.Position, accepting: Accepting) {
  const { file } = binding;
  const offset = binding.offsetAt(position);
  const { start = 0, end } = documentsOf(file)[documentAt(file, offset)] ?? {};
  const text = file.text.slice(start, end);
  if (!/kind["']?: *["']?\w+AdmissionPolicy\b/.test(text)) return undefined;
  const loading = Promise.all([import('../../core/language/expressions.ts'), workspaceSchema()]);
  return loading.then(([{ completeExpression }, schema]) => {
    const completions = completeExpression(text, offset - start, schema);
    if (!completions) return undefined;
    const at = (inText: number) => position.delta(0, inText + start - offset);
    const { start: from, end: to } = completions[0]?.range ?? {
      start: offset - start,
      end: offset - start,
    };
    accepting.offer({ start: at(from), completions });
    const range = monaco.Range.fromPositions(at(from), at(to));
    return { suggestions: completions.map((one, rank) => toItem(one, range, rank, '')) };
  });
}

export function completionFor(
  binding: Binding,
  accepting: Accepting,
): monaco.languages.CompletionItemProvider {
  return {
    triggerCharacters: [' ', '{', '[', '"', '.'],

    async provideCompletionItems(model, position, { triggerCharacter }) {
      if (model !== binding.model) return undefined;
      const before = model.getValueInRange(
        monaco.Range.fromPositions(position.delta(0, -2), position),
      );
      // Spaces that only indent should not open the list.
      if (triggerCharacter === ' ' && !/[:,-] $/.test(before)) return undefined;
      const inExpression = suggestInExpression(binding, position, accepting);
      const suggested = inExpression && (await inExpression);
      if (suggested || triggerCharacter === '.') return suggested;
      const {
        place,
        start = 0,
        kustomize,
        settings,
        isValues,
      } = placeAtPosition(binding, position) ?? {};
      if (!place) return undefined;
      // The text may change while the schema loads, and Monaco wants ranges in the text as it asked.
      const word = binding.rangeOf(shift(place.range, start));
      const completions = isValues
        ? (await import('./values.ts')).completeInValues(binding.file.name, place)
        : complete(place, await surroundingsOf(place, kustomize, settings));
      accepting.offer({ start: word.getStartPosition(), completions });
      const suggestions = completions.map((completion, rank) => {
        const [left, right] = [
          completion.range.start - place.range.start,
          completion.range.end - place.range.end,
        ];
        const range = monaco.Range.fromPositions(
          word.getStartPosition().delta(0, left),
          word.getEndPosition().delta(0, right),
        );
        return toItem(completion, range, rank, left < 0 ? place.quote : '');
      });
      return { suggestions };
    },

    async resolveCompletionItem(item: Item) {
      // A string, unlike a Markdown value, is shown as text.
      return { ...item, documentation: item.field && (await descriptionOf(item.field)) };
    },
  };
}
