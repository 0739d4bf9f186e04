// What each object uses and what uses it: the index's references and the calls, as one kind of thing.
import { fileUnder, groupBy, NOTHING } from '../base/collections.ts';
import { isEmpty, mapOf, valueAt } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import type { Path } from '../base/path.ts';
import type { Labels } from '../base/selectors.ts';
import type { Member } from '../references/member.ts';
import type { ReferenceIndex, Use } from '../references/reference-index.ts';
import { isPart, isSubject, keyOf, type PodsReference } from '../references/reference.ts';
import { type Call, callsIn } from '../traffic/calls.ts';

/** What is named or selected, and is not among the target's objects. */
export interface Absent extends Pick<Member, 'key' | 'kind' | 'namespace' | 'name'> {
  isAbsent: true;
}

export type End = Member | Absent;

export const isAbsent = (end: End): end is Absent => 'isAbsent' in end;

/** The kind of what a selector asks for in vain. */
export const PODS = 'Pods';

export interface Link {
  from: Member;
  to: End;
  /** A call may be written in a ConfigMap of its caller. */
  writtenIn: Member;
  path: Path;
  reference?: Use['reference'];
  call?: Call;
}

const absent = ({ key, kind, namespace, name }: Omit<Absent, 'isAbsent'>): Absent => ({
  isAbsent: true,
  key,
  kind,
  namespace,
  name,
});

function unmatched({ selector, namespaces, of }: PodsReference, user: Member): Absent {
  const labels = Object.entries(selector.matchLabels ?? {}).map((label) => label.join('='));
  const keys = selector.matchExpressions?.map(({ key }) => key) ?? [];
  const name = [...labels.sort(), ...keys].join(', ');
  const [kind, namespace] = [of ? `${of}s` : PODS, namespaces[0] ?? user.namespace];
  return absent({ key: `${kind}/${namespace}/${name}`, kind, namespace, name });
}

export const isMade = (reference: Member['references'][number] | undefined) =>
  reference?.to === 'object' && reference.isMade === true;

/** A Secret that a Certificate makes is not absent: the Certificate stands for it. */
const makers = memoByObject((index: ReferenceIndex) =>
  fileUnder(
    index.members.filter(({ isBuiltIn }) => !isBuiltIn),
    ({ references }) => references.flatMap((one) => ('isMade' in one ? one.key : [])),
  ),
);

/** The labels that an operator gives the pods that it runs for an object, such as a Prometheus. */
const labelsOfRun = ({ written }: Member) =>
  mapOf(valueAt(written, ['spec', 'podMetadata', 'labels'])) as Labels;

const runners = memoByObject(({ members }: ReferenceIndex) =>
  members.filter((one) => !one.isBuiltIn && !isEmpty(labelsOfRun(one))),
);

const isRunBy = (reference: PodsReference, runner: Member, index: ReferenceIndex) =>
  index.matches(reference, runner.namespace, labelsOfRun(runner));

function endsOf({ user, reference }: Use, index: ReferenceIndex, most?: number): readonly End[] {
  if (reference.to === 'object') {
    const found = index.withKey(reference.key).at(-1) ?? makers(index).get(reference.key)?.at(-1);
    return found === user ? NOTHING : [found ?? absent(reference)];
  }
  const isOwn = isSubject(reference);
  // A workload's selector says no more than that its pods are its own.
  if (isOwn && user.pod) return NOTHING;
  const found = index.targetsOf(user, reference, most);
  if (found.length > 0 || !isOwn) return found.filter((one) => one !== user);
  return [
    runners(index).find((one) => isRunBy(reference, one, index)) ?? unmatched(reference, user),
  ];
}

const linkOf = ({ user, reference }: Use, to: End): Link => ({
  from: user,
  to,
  writtenIn: user,
  path: reference.path,
  reference,
});

function linkOfCall(call: Call): Link {
  const { from, service, address, mention } = call;
  const key = keyOf(address);
  const to = service ?? absent({ ...address, key });
  return { from, to, writtenIn: mention.writtenIn, path: mention.path, call };
}

const calls = memoByObject((index: ReferenceIndex) => ({
  from: groupBy(callsIn(index), ({ from }) => from),
  to: fileUnder(callsIn(index), ({ service, backends }) => [
    service,
    ...backends.map(({ to }) => to),
  ]),
}));

/** Each selector gives its first `most` matches. */
export function linksFrom(user: Member, index: ReferenceIndex, most?: number): Link[] {
  const links = user.references.flatMap((reference) => {
    if (isPart(reference)) return [];
    const use = { user, reference };
    return endsOf(use, index, most).map((end) => linkOf(use, end));
  });
  return [...(calls(index).from.get(user) ?? NOTHING).map(linkOfCall), ...links];
}

export function linksTo(member: Member, index: ReferenceIndex): Link[] {
  const made = member.references
    .filter((one) => one.to === 'object')
    .filter((one) => isMade(one) && index.withKey(one.key).length === 0);
  const selecting = (runners(index).includes(member) ? index.members : NOTHING).flatMap((user) =>
    user.references
      .filter(isSubject)
      .filter((reference) => isRunBy(reference, member, index))
      .map((reference) => ({ user, reference })),
  );
  const links = [member, ...made]
    .flatMap((used) => index.usesOf(used))
    .concat(selecting)
    .filter(({ user, reference }) => user !== member && !(user.pod && isSubject(reference)))
    .map((use) => linkOf(use, member));
  return [...(calls(index).to.get(member) ?? NOTHING).map(linkOfCall), ...links];
}
