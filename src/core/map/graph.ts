// Sorts a target's objects into boxes that traffic passes, and chips that hang on them.
import { append, groupBy, NOTHING } from '../base/collections.ts';
import { remembered } from '../base/memo.ts';
import { isEmptySelector } from '../base/selectors.ts';
import { type Member, titleOf } from '../references/member.ts';
import { isSubject } from '../references/reference.ts';
import type { ObjectId } from '../render/object.ts';
import { type End, isAbsent, type Link, linksFrom } from './links.ts';
import { gravestAnswer, isEvident, type Note, noteOn, type Reviewed } from './notes.ts';
import { carriesTraffic, detailOf, exposureOf, type Sort, sortOf } from './sorts.ts';

/** One object, or the ghost of one. */
export interface Thing {
  key: string;
  /** A ghost has none. */
  id?: ObjectId;
  kind: string;
  name: string;
  sort: Sort;
  /** For a ghost, the field that asks for it; for a chip, also the one that is broken. */
  note?: Note;
}

export interface Node extends Thing {
  namespace: string;
  detail: string;
  exposure?: string;
  attached: Thing[];
  /** It holds what belongs to no workload. */
  isTray?: boolean;
  /** The objects that it stands for while it is folded. */
  folded?: ObjectId[];
  /** How many broken links and blocked calls are folded away in it. */
  faults?: number;
}

export interface Edge extends Note {
  from: string;
  to: string;
  isCall: boolean;
  title: string;
}

export interface Graph {
  nodes: Node[];
  edges: Edge[];
}

/** A selector that matches more than this is about the namespace, and not about each of them. */
const MOST_SELECTED = 30;

type Noted = Link & { note: Note };

const isInEveryCluster = ({ kind, name }: End) =>
  (kind === 'ServiceAccount' && name === 'default') ||
  (kind === 'PriorityClass' && name.startsWith('system-'));

/** Peers of a policy, affinities and an object's own namespace would bury the rest. */
function isDrawn({ from, to, reference, note }: Noted): boolean {
  if (isAbsent(to) && isInEveryCluster(to)) return false;
  if (reference?.to !== 'pods') return to.kind !== 'Namespace' || note.fault !== undefined;
  return isSubject(reference) && (carriesTraffic(from) || !isEmptySelector(reference.selector));
}

/** A custom object that an operator runs pods for. */
const isRun = (member: Member) =>
  !member.isBuiltIn && member.references.some(({ path }) => path.at(-1) === 'serviceAccountName');

const hasOwnBox = (member: Member) => carriesTraffic(member) || isRun(member);

/** A workload that names its Service, as a StatefulSet does, sends nothing to it. */
const isTraffic = ({ from, to, call, reference }: Link) =>
  call !== undefined ||
  (!from.pod && hasOwnBox(from) && (carriesTraffic(to) || reference?.to === 'pods'));

/** What an autoscaler, budget or policy is for. */
const isHost = ({ reference, path }: Link) =>
  reference?.to === 'pods' ? !reference.of : path.includes('scaleTargetRef');

function linksIn(reviewed: Reviewed): Map<Member, Noted[]> {
  const drawn = (member: Member) => {
    const links = linksFrom(member, reviewed.index, MOST_SELECTED + 1)
      .map((link) => ({ ...link, note: noteOn(link, reviewed) }))
      .filter((link) => isEvident(link, link.note) && isDrawn(link));
    const selected = links.filter(({ reference }) => reference?.to === 'pods');
    return selected.length > MOST_SELECTED && !carriesTraffic(member) ? [] : links;
  };
  return new Map(reviewed.index.members.map((member) => [member, drawn(member)]));
}

export const edgeKey = ({ from, to }: Edge) => `${from}\n${to}`;

export const isFaulty = ({ fault, policy }: Note) =>
  fault !== undefined || policy?.outcome === 'blocked';

/** Of several edges between the same two, the one that most needs to be seen stands for all. */
export function merged(edges: readonly Edge[]): Edge[] {
  return [...groupBy(edges, edgeKey).values()].flatMap(
    (all) =>
      all.find(({ fault }) => fault) ??
      gravestAnswer(all, ({ policy }) => policy?.outcome) ??
      all.slice(0, 1),
  );
}

export function graphOf(reviewed: Reviewed): Graph {
  const links = linksIn(reviewed);
  const keyOf = (end: End) => (isAbsent(end) ? `absent ${end.key}` : reviewed.idOf(end));
  const thingOf = (end: End, note?: Note): Thing => ({
    key: keyOf(end),
    id: isAbsent(end) ? undefined : reviewed.idOf(end),
    kind: end.kind,
    name: end.name,
    sort: sortOf(end),
    note: isAbsent(end) || note?.fault ? note : undefined,
  });

  const nodes = new Map<string, Node>();
  const nodeOf = (end: End, note?: Note) =>
    remembered(nodes, keyOf(end), () => ({
      ...thingOf(end, isAbsent(end) ? note : undefined),
      namespace: end.namespace,
      detail: detailOf(end),
      exposure: exposureOf(end),
      attached: [],
    }));
  for (const member of links.keys()) if (hasOwnBox(member)) nodeOf(member);

  const edges: Edge[] = [];
  const users = new Map<string, Noted[]>();
  function connect({ from, to, call, note }: Noted) {
    const ends = [nodeOf(from).key, nodeOf(to, note).key] as const;
    // A route names its Gateway, which the traffic comes from.
    const [source, sink] = to.kind === 'Gateway' ? [ends[1], ends[0]] : ends;
    const verb = call ? 'calls' : to.kind === 'Gateway' ? 'is served by' : 'sends to';
    const title = `${titleOf(from)} ${verb} ${titleOf(to)}`;
    edges.push({ ...note, from: source, to: sink, isCall: call !== undefined, title });
  }
  for (const link of [...links.values()].flat()) {
    if (isTraffic(link)) connect(link);
    else append(users, keyOf(link.to), link);
    if (isAbsent(link.to) && isHost(link)) nodeOf(link.to, link.note);
  }

  const placed = new Set(nodes.keys());
  function attachTo(node: Node, own: Member | undefined) {
    const chips = new Map<string, Thing>();
    function add(end: End, note?: Note) {
      const [thing, known] = [thingOf(end, note), chips.get(keyOf(end))];
      if (!known || (note?.fault && !known.note?.fault)) chips.set(thing.key, thing);
      if (known || isAbsent(end)) return;
      placed.add(thing.key);
      if (nodes.has(thing.key)) return;
      for (const link of links.get(end) ?? NOTHING) {
        // A binding's other subjects are not this workload's.
        if (!isHost(link) && link.to.kind !== 'Service' && link.path[0] !== 'subjects')
          addUsed(link);
      }
      if (thing.sort === 'account') addUsers(thing.key, (user) => sortOf(user) === 'rights');
    }
    function addUsed({ to, note }: Noted) {
      if (!nodes.has(keyOf(to)) || note.fault) add(to, note);
    }
    function addUsers(key: string, isWanted: (user: Member) => boolean) {
      for (const { from, note } of users.get(key) ?? NOTHING) if (isWanted(from)) add(from, note);
    }
    for (const link of (own && links.get(own)) ?? NOTHING) if (!isTraffic(link)) addUsed(link);
    addUsers(node.key, (user) => !nodes.has(keyOf(user)));
    node.attached = [...chips.values()];
  }
  const members = new Map(reviewed.index.members.map((one) => [keyOf(one), one]));
  for (const node of nodes.values()) attachTo(node, members.get(node.key));

  // What an operator acts on, such as a HelmRelease, is as good as a workload.
  const isSubjectOfOperator = (member: Member) =>
    !member.isBuiltIn && sortOf(member) === 'other' && links.get(member)?.[0];
  const operated = [...links.keys()].filter(
    (one) => !placed.has(keyOf(one)) && isSubjectOfOperator(one),
  );
  for (const member of operated) placed.add(nodeOf(member).key);
  for (const member of operated) attachTo(nodeOf(member), member);

  for (const [key, member] of members) {
    if (placed.has(key)) continue;
    const namespace = member.kind === 'Namespace' ? member.name : member.namespace;
    const broken = links.get(member)?.find(({ note }) => note.fault);
    const tray = remembered(nodes, `others ${namespace}`, (trayKey) => ({
      key: trayKey,
      kind: '',
      name: 'Other objects',
      sort: 'other' as const,
      namespace,
      detail: '',
      attached: [],
      isTray: true,
    }));
    tray.attached.push(thingOf(member, broken?.note));
  }
  return { nodes: [...nodes.values()], edges: merged(edges) };
}
