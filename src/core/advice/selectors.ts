import type { Finding } from '../base/finding.ts';
import { own } from '../base/json.ts';
import { memoByObject } from '../base/memo.ts';
import { isEmptySelector } from '../base/selectors.ts';
import { quoted } from '../base/wording.ts';
import { type Member, podLabels, titleOf } from '../references/member.ts';
import type { ReferenceIndex } from '../references/reference-index.ts';
import { isSubject, labelPath, type PodsReference } from '../references/reference.ts';
import { advice, type AdviceRule, suggesting } from './rule.ts';
import { createSlipIndex } from '../base/slips.ts';

const RULE = 'SelectsNothing';

/** Each label is tried with all the others, which takes quadratic time. */
const MOST_LABELS_TRIED = 30;

/** The selector that says which pods a Service, disruption budget or network policy is for. */
export function subjectOf({ references, isBuiltIn }: Member): PodsReference | undefined {
  const found = references.find(isSubject);
  return isBuiltIn && found && !isEmptySelector(found.selector) ? found : undefined;
}

const slipsAmong = memoByObject((byValue: ReadonlyMap<string, unknown>) =>
  createSlipIndex(byValue.keys()),
);

/** The one label in which the selector misses a workload that it evidently means. */
function nearMiss(
  member: Member,
  subject: PodsReference,
  index: ReferenceIndex,
): Finding | undefined {
  const wanted = subject.selector.matchLabels ?? {};
  if (Object.keys(wanted).length > MOST_LABELS_TRIED) return undefined;
  const workloads = index.workloadsIn(member.namespace);
  const namesake = workloads.named(member.name);
  const labels = namesake ? podLabels(namesake) : {};
  const nearKey = createSlipIndex(Object.keys(labels));

  for (const [key, value] of Object.entries(wanted)) {
    const path = labelPath(subject, key);
    const { [key]: _missed, ...others } = wanted;
    const matchWith = (label: string, text: string) =>
      index.selected({ ...subject, selector: { matchLabels: { ...others, [label]: text } } }, 1)[0];

    const values = workloads.labelled(key);
    const meant = own(labels, key) ?? (values && slipsAmong(values)(value));
    const byValue = meant !== undefined && meant !== value && matchWith(key, meant);
    if (byValue) {
      const message = `This selects no pod here. The pods of ${titleOf(byValue)} have ${quoted(`${key}: ${meant}`)}.`;
      return advice(RULE, path, message, suggesting(path, meant));
    }
    const meantKey = nearKey(key);
    const byKey = meantKey !== undefined && matchWith(meantKey, value);
    if (byKey) {
      const message = `This selects no pod here. The pods of ${titleOf(byKey)} have the label ${quoted(meantKey)}.`;
      const intents = [{ op: 'rename', path, key: meantKey } as const];
      const fixes = [{ title: `Rename to ${meantKey}`, safe: false, intents }];
      return advice(RULE, path, message, { onKey: true, fixes });
    }
  }
  return undefined;
}

export const selectsNothing: AdviceRule = (member, index, found) => {
  const subject = subjectOf(member);
  if (!subject || index.workloadsIn(member.namespace).all.length === 0) return;
  if (index.selected(subject, 1).length > 0) return;
  const message =
    'This selects no pod in these files. Check it, unless its pods are made elsewhere.';
  found.push(
    nearMiss(member, subject, index) ??
      advice(RULE, subject.path, message, { hint: true, onKey: true }),
  );
};
