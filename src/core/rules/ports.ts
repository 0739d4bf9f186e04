import { portName } from '../base/formats.ts';
import { HERE, type Rule } from './cursor.ts';

export const PROTOCOLS = ['TCP', 'UDP', 'SCTP'];

/** Matches ValidatePortNumOrName. */
export const validatePortNumberOrName: Rule<number | string> = (port, at) => {
  if (typeof port === 'number') {
    if (port < 1 || port > 65_535) at.invalid(HERE, 'Use a number from 1 to 65535.');
  } else if (/^\d{1,5}$/.test(port)) {
    const fixes = [at.fixTo(HERE, Number(port), true)];
    at.invalid(HERE, 'In quotes this is a name. Write the number without them.', { fixes });
  } else {
    at.check(HERE, port, portName);
  }
};
