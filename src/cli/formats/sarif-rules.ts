import type { ReportingDescriptor, Result } from 'sarif';
import type { Source } from '../../core/base/finding.ts';
import { own } from '../../core/base/json.ts';

export const LEVELS: Record<Source, Result.level> = {
  error: 'error',
  warning: 'warning',
  advice: 'note',
  unchecked: 'note',
};

/** The server's reasons, which do not explain themselves as the names of our rules do. */
const TITLES: Readonly<Record<string, string>> = {
  FieldValueDuplicate: 'Repeated value',
  FieldValueForbidden: 'Value not allowed here',
  FieldValueInvalid: 'Invalid value',
  FieldValueNotFound: 'Value names something that is missing',
  FieldValueNotSupported: 'Value is none of the choices',
  FieldValueRequired: 'Required field is missing',
  FieldValueTooLong: 'Value too long',
  FieldValueTooMany: 'Too many items',
  FieldValueTypeInvalid: 'Value of the wrong type',
};

const MEANINGS: Record<Source, { meaning: string; help: string }> = {
  error: {
    meaning: 'The object would be rejected, so it would not deploy.',
    help: 'Change it as the message says.',
  },
  warning: {
    meaning: 'The API server would accept the object, with a warning.',
    help: 'Change it as the message says, before a later version refuses it.',
  },
  advice: {
    meaning: 'The API server would accept this, but it may not do what was meant.',
    help: 'Change it as the message says. Advice about objects can be left out with --silence and the name of its rule.',
  },
  unchecked: {
    meaning: 'This could not be checked without a cluster, so it may still be rejected.',
    help: 'Supply what the message asks for, or run kubectl apply --dry-run=server.',
  },
};

const inWords = (name: string) =>
  name.replace(/(?<=[a-z\d])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`);

/** With the descriptions and help that GitHub's code scanning requires. */
export function ruleFor(reason: string, source: Source): ReportingDescriptor {
  const title = own(TITLES, reason) ?? inWords(reason);
  const { meaning, help } = MEANINGS[source];
  return {
    id: reason,
    name: reason,
    shortDescription: { text: title },
    fullDescription: { text: `${title}. ${meaning}` },
    help: { text: `${meaning} ${help}` },
    defaultConfiguration: { level: LEVELS[source] },
  };
}
