import type { Finding, Fix, Source } from '../../core/base/finding.ts';
import { count } from '../../core/base/wording.ts';
import { applyFix, editObject } from '../../state/edit.ts';
import { selectedObject } from '../../state/objects.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import type { AnyField } from '../binding/field-ref.ts';
import styles from '../forms.module.css';
import { problemsOf } from '../binding/problems.ts';
import { useFindings } from '../binding/use-field.ts';

const MOST_SHOWN = 4;
const GRAVEST_FIRST: readonly Source[] = ['error', 'warning', 'advice', 'unchecked'];

function applyToSelected(fix: Fix): void {
  const object = selectedObject();
  const problem = problemsOf(object)?.find(({ fixes }) => fixes?.includes(fix));
  if (problem) applyFix(problem, fix);
  else if (object) editObject(object.id, fix.intents ?? [], { origin: 'fix' });
}

export function FindingList({ id, findings }: { id?: string; findings: readonly Finding[] }) {
  if (findings.length === 0) return null;
  return (
    <ul id={id} className={styles.findings}>
      {findings
        .slice(0, MOST_SHOWN)
        .map(({ source, message, hint, refusesPods, fixes, path }, index) => {
          const fix = fixes?.[0];
          return (
            <li key={index} data-tone={refusesPods ? 'error' : source} data-quiet={hint}>
              <SourceIcon source={source} refusesPods={refusesPods} />
              <span>{message}</span>
              {fix && (fix.intents ?? path.length > 0) && (
                <Button size="small" variant="ghost" onClick={() => applyToSelected(fix)}>
                  {fix.title}
                </Button>
              )}
            </li>
          );
        })}
      {findings.length > MOST_SHOWN && <li>and {findings.length - MOST_SHOWN} more</li>}
    </ul>
  );
}

/** The findings about a list or a map itself. Those about its fields show at the fields. */
export function OwnFindings({ at }: { at: AnyField }) {
  const findings = useFindings(at).filter(({ path }) => path.length === at.path.length);
  return <FindingList findings={findings} />;
}

/** How many findings of the gravest source something holds. Mere hints are not counted. */
export function FindingCount({ findings }: { findings: readonly Finding[] }) {
  const counted = findings.filter(({ hint }) => !hint);
  const source = GRAVEST_FIRST.find((one) => counted.some((finding) => finding.source === one));
  if (!source) return null;
  const amount = counted.filter((finding) => finding.source === source).length;
  return (
    <span className={styles.count} data-tone={source} title={count(amount, 'finding')}>
      <SourceIcon source={source} />
      {amount}
    </span>
  );
}
