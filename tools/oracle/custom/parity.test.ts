import { describe, expect, test } from 'vitest';
import { compare, ourVerdict } from '../verdict.ts';
import { readAnswers, toVerdict, writtenTrials } from './cases.ts';
import { askCore } from './trial.ts';

const answers = readAnswers();

function disagreement(answer, sent, document) {
  expect(answer, 'Run: npm run oracle -- custom --record').toBeDefined();
  return compare(toVerdict(answer, sent), ourVerdict(document));
}

describe.each(writtenTrials())('$name', ({ name, definition, submissions }) => {
  const [forDefinition, ...forObjects] = answers[name] ?? [];

  test('the definition', async () => {
    const { document, doubts } = await askCore(definition);
    expect(disagreement(forDefinition, definition, document)).toBeUndefined();
    expect(doubts).toEqual([]);
  });

  for (const [index, submission] of submissions.entries()) {
    test(`object ${index}`, async () => {
      const { document, doubts } = await askCore(definition, submission);
      expect(disagreement(forObjects[index], submission.manifest, document)).toBeUndefined();
      expect(doubts).toEqual([]);
    });
  }
});
