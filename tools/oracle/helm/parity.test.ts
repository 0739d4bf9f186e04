import { expect, test } from 'vitest';
import { LIBRARY } from '../../../src/core/helm/functions/library.ts';
import { ourAnswer, readLines } from './trial.ts';

const trials = readLines('answers.jsonl').map((line) => JSON.parse(line));
const templates = trials.map(({ input }) => input).filter((input) => typeof input === 'string');

test('templates and charts render as they did in Helm', () => {
  expect(trials.map(({ input }) => ({ input, answer: ourAnswer(input) }))).toEqual(trials);
});

test('the recording has every written template, and every function', () => {
  const words = new Set(templates.join(' ').match(/\w+/g));
  const missing = [
    ...readLines('templates.txt').filter((text) => !templates.includes(text)),
    ...[...LIBRARY.functions.keys()].filter((name) => !words.has(name)),
  ];
  expect(missing, 'Run: npm run oracle -- helm --seed 1 --count 1000 --record').toEqual([]);
});
