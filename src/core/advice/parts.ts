// Keys and ports that are asked for, and that the objects meant do not have.
import type { Finding } from '../base/finding.ts';
import { valueAt } from '../base/json.ts';
import { listOf, nearest, quoted } from '../base/wording.ts';
import { fewTargetsOf } from '../references/few-targets.ts';
import { choicesIn, type Member, partNamed, titleOf } from '../references/member.ts';
import { isPart, type Part, type PartName, type PartReference } from '../references/reference.ts';
import { isSubPath } from '../references/table.ts';
import { advice, type AdviceRule, suggesting } from './rule.ts';

/** `names` are all that the objects meant have instead, and `first` is one of those objects. */
type Lack = (reference: PartReference, names: PartName[], first: Member) => Finding | undefined;

export const isText = (name: PartName) => typeof name === 'string';
export const onlyOf = (names: readonly PartName[]) => (names.length === 1 ? names[0] : undefined);
export const firstFew = (names: readonly PartName[]) =>
  listOf(names.slice(0, 5).map(String), 'and');

const missingKey: Lack = (reference, keys, first) => {
  const { name, path, via } = reference;
  // An empty one is there for a controller or a deploy step to fill.
  if (keys.length === 0 || via?.[0]?.holder.optional === true || isSubPath(reference))
    return undefined;
  const message = `${titleOf(first)} has no key ${quoted(String(name))}, so the pod will not start.`;
  return advice(
    'MissingKey',
    path,
    message,
    suggesting(path, nearest(String(name), keys.map(String))),
  );
};

const unknownServicePort: Lack = ({ name, path }, ports, first) => {
  if (ports.length === 0 || valueAt(first.shown, ['spec', 'type']) === 'ExternalName')
    return undefined;
  const choices = ports.filter((port) => typeof port === typeof name);
  const message = `${titleOf(first)} has no port ${quoted(String(name))}. It has ${firstFew(choices) || 'no named port'}.`;
  return advice('UnknownServicePort', path, message, suggesting(path, onlyOf(choices)));
};

const unknownTargetPort: Lack = ({ name, path }, ports, first) => {
  const numbers = ports.filter((port) => !isText(port));
  if (isText(name)) {
    const meant = nearest(name, ports.filter(isText)) ?? onlyOf(numbers);
    const message = `${titleOf(first)} has no port named ${quoted(name)}, so this port leads nowhere.`;
    return advice('UnknownTargetPort', path, message, suggesting(path, meant));
  }
  if (numbers.length === 0) return undefined;
  // A container may listen on a port that it does not declare, so a number is only a hint.
  const message = `This sends traffic to port ${name}, but ${titleOf(first)} declares ${firstFew(numbers)}.`;
  const details = { ...suggesting(path, onlyOf(numbers)), hint: true };
  return advice('UnknownTargetPort', path, message, details);
};

export const lacking =
  (part: Part, lack: Lack): AdviceRule =>
  (member, index, found) => {
    for (const reference of member.references) {
      if (reference.to !== part || !isPart(reference)) continue;
      const targets = fewTargetsOf(member, reference, index);
      const [first, rival] = targets;
      if (!first || first.key === rival?.key) continue;
      if (targets.some((one) => partNamed(one, reference, reference.name))) continue;
      const names = new Set(
        targets.flatMap((one) => choicesIn(one, reference)).map(({ name }) => name),
      );
      const finding = lack(reference, [...names], first);
      if (finding) found.push(finding);
    }
  };

export const missingKeys = lacking('key', missingKey);
export const unknownServicePorts = lacking('servicePort', unknownServicePort);
export const unknownTargetPorts = lacking('podPort', unknownTargetPort);
