import { HERE, type Rule } from '../rules/cursor.ts';

export const validateAllOrSome: Rule<readonly string[]> = (list, at) => {
  if (list.length > 1 && list.includes('*'))
    at.invalid(HERE, 'Give either * alone, or a list without it.');
};
