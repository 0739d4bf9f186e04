import { own } from '../../base/json.ts';
import { hasFractionalBytes } from '../../base/quantity.ts';
import { HERE, type Rule } from '../../rules/cursor.ts';
import type { ResourceRequirements } from '../../schema/generated/types.ts';
import type { Amounts } from './totals.ts';

export const warnAboutBytes: Rule<string> = (amount, at) => {
  if (!hasFractionalBytes(amount)) return;
  const isSlip = /^\d{1,5}m$/.test(amount);
  const hint = isSlip ? ' A small m means thousandths; Mi and M are megabytes.' : '';
  const message = `The server reads ${amount}, which is not a whole number of bytes.${hint}`;
  const fixes = isSlip ? [at.fixTo(HERE, amount.replace('m', 'Mi'), false)] : undefined;
  at.warn(HERE, message, { fixes });
};

export const warnAboutAmounts: Rule<Amounts> = (_amounts, at) => {
  at.as('[memory]').field('memory', warnAboutBytes);
  at.as('[ephemeral-storage]').field('ephemeral-storage', warnAboutBytes);
};

export const warnAboutResources: Rule<ResourceRequirements> = ({ limits, requests }, at) => {
  at.field('limits', warnAboutAmounts);
  const mark = at.findings.length;
  at.field('requests', warnAboutAmounts);
  if (at.findings.length === mark) return;
  // A Pod's requests default to its limits, and repeat their mistakes.
  for (const finding of at.findings.slice(mark)) {
    const name = String(finding.path.at(-1));
    if (own(limits, name) === own(requests, name)) finding.echoOf = at.pathTo(['limits', name]);
  }
};
