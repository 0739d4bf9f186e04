// References that found their object in an earlier revision, and no longer do.
import type { Finding, Fix } from '../base/finding.ts';
import { deepEqual } from '../base/json.ts';
import { remembered } from '../base/memo.ts';
import { formatPath } from '../base/path.ts';
import { quoted } from '../base/wording.ts';
import { findStranded, type FormerNames, type Stranded } from '../references/former-names.ts';
import { TargetHistory } from '../references/history.ts';
import { type Member, titleOf } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { isPart, type Part } from '../references/reference.ts';
import { updateFor } from '../references/updates.ts';
import { advice, BROKEN_REFERENCE, UPDATE_TITLE } from './rule.ts';

const NOUNS: Record<Part, string> = {
  key: 'key',
  servicePort: 'port',
  podPort: 'port',
  container: 'container',
  volume: 'volume',
  host: 'host',
};

function describe({ reference, former, meant, others }: Stranded, user: Member): string {
  const [, kind = '', , name = ''] = former.object.split('/');
  const title = titleOf({ kind, name }).trim();
  if (!meant) {
    const what = reference.to === 'pods' ? `This selected the pods of ${title}, which` : title;
    return `${what} is no longer here. Put it back, unless the cluster has it from elsewhere.`;
  }
  if (isPart(reference)) {
    const part = `${NOUNS[reference.to]} ${quoted(String(reference.name))}`;
    if (former.now === undefined) return `${title} no longer has the ${part}.`;
    const kept = others[0] ? `, while ${titleOf(others[0])} keeps the old one` : '';
    return `The ${part} of ${title} is now ${quoted(String(former.now))}${kept}.`;
  }
  const home = reference.to === 'pods' ? former.was : reference.namespace;
  if (home !== meant.namespace) {
    const rest = home === user.namespace ? `this ${user.kind} is in` : 'this looks in';
    return `${title} is in the namespace ${quoted(meant.namespace)}, and ${rest} ${quoted(String(home))}.`;
  }
  if (reference.to === 'pods')
    return `This selected the pods of ${title}, whose labels have changed.`;
  const old = `${reference.kind} ${quoted(reference.name)}`;
  if (!name) return `${old} has lost its name.`;
  return `${old} is now ${kind === reference.kind ? quoted(name) : title}.`;
}

function fixesFor(stranded: Stranded, user: Member): Fix[] | undefined {
  const { meant, reference } = stranded;
  const update = updateFor(stranded);
  if (update.length > 0) return [{ title: UPDATE_TITLE, safe: false, intents: update }];
  if (!meant?.namespace || !user.namespace || meant.namespace === user.namespace) return undefined;
  if (isPart(reference)) return undefined;
  const intents = [{ op: 'set', path: ['metadata', 'namespace'], value: meant.namespace } as const];
  return [{ title: `Move to ${meant.namespace}`, safe: false, intents }];
}

/** What is known to have broken takes the place of the guesses about the same reference. */
function withBroken(user: Member, broken: readonly Stranded[], found: Finding[]): Finding[] {
  if (broken.length === 0) return found;
  const findings = broken.map((one) => {
    const details = { fixes: fixesFor(one, user), onKey: one.reference.to === 'pods' };
    return advice(BROKEN_REFERENCE, one.reference.path, describe(one, user), details);
  });
  const byField = new Map(findings.map((one) => [one.field, one]));
  const isCovered = ({ path, fixes }: Finding) =>
    path.some((_key, end) => byField.has(formatPath(path.slice(0, end + 1)))) ||
    (fixes && findings.some((one) => deepEqual(one.fixes?.[0]?.intents, fixes[0]?.intents)));
  return [...byField.values(), ...found.filter((one) => !isCovered(one))];
}

/** Watches successive revisions of a workspace, from the former names that it had when last seen. */
export class ReferenceMemory {
  /** Set while revisions follow each other as keystrokes do. */
  isTyping = false;
  readonly #histories: Map<string, TargetHistory>;

  constructor(saved: FormerNames) {
    this.#histories = new Map(saved.map(([id, names]) => [id, new TargetHistory(names)]));
  }

  get formerNames(): FormerNames {
    return [...this.#histories].flatMap(([id, { formers }]) => (formers[0] ? [[id, formers]] : []));
  }

  /** Takes in a target's next revision, and gives a function that adds to an object's advice. */
  review(target: string, index: ReferenceIndex) {
    const history = remembered(this.#histories, target, () => new TargetHistory());
    history.advance(index, this.isTyping);
    if (history.formers.length === 0) return undefined;
    const strandedIn = findStranded(index, history.formers);
    return (member: Member, found: Finding[]) => withBroken(member, strandedIn(member), found);
  }
}
