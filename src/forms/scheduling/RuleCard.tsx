import { X } from 'lucide-react';
import { use, type ReactNode } from 'react';
import { findingAt } from '../../core/base/finding.ts';
import { samePath } from '../../core/base/path.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import type { AnyField } from '../binding/field-ref.ts';
import { FindingList } from '../controls/Findings.tsx';
import { capitalize } from '../labels.ts';
import { useFindings, useIsLocked } from '../binding/use-field.ts';
import { Conflicts } from './context.ts';
import { NodeMatches, useHighlighting } from './NodeMatches.tsx';
import styles from './scheduling.module.css';

/** What a list gives each of its rules. */
export interface RuleSlot {
  /** The list item. */
  at: AnyField;
  /** In lower case: "node rule 2". */
  name: string;
  remove: () => void;
}

export interface Strength {
  isRequired: boolean;
  toggle: () => void;
}

interface RuleCardProps {
  slot: RuleSlot;
  sentence: string;
  matching: ReadonlySet<string> | undefined;
  verb?: string;
  strength?: Strength;
  /** Said where the rule has no conflict. */
  remark?: string;
  /** Stands beside the choice of strength. */
  extra?: ReactNode;
  children: ReactNode;
}

function StrengthSwitch({ isRequired, toggle, locked }: Strength & { locked: boolean }) {
  return (
    <span className={styles.strength}>
      {[true, false].map((required) => (
        <Button
          key={String(required)}
          size="small"
          variant="ghost"
          aria-pressed={required === isRequired}
          disabled={locked}
          title={required ? 'The pod stays Pending unless this holds' : 'The pod runs either way'}
          onClick={required === isRequired ? undefined : toggle}
        >
          {required ? 'Required' : 'Preferred'}
        </Button>
      ))}
    </span>
  );
}

const asAdvice = (message: string) => findingAt('advice', 'SchedulingConflict', [], message);

/** One rule: what it means, its controls, and the nodes that it matches. */
export function RuleCard(props: RuleCardProps) {
  const { slot, sentence, matching, verb, strength, remark, extra, children } = props;
  const { at, name, remove } = slot;
  const locked = useIsLocked(at);
  const conflict = use(Conflicts).find(({ path }) => samePath(path, at.path));
  const note = conflict?.message ?? remark;
  // No field shows what is said of the rule as a whole, or of a key that does not belong in it.
  const findings = useFindings(at).filter(
    ({ path, reason }) => samePath(path, at.path) || reason === 'UnknownField',
  );
  const highlighting = useHighlighting(sentence, matching);
  return (
    <div {...highlighting}>
      <fieldset
        className={styles.card}
        data-path={at.id}
        data-preferred={strength?.isRequired === false}
        aria-label={capitalize(name)}
      >
        <p className={styles.head}>{sentence.replace(/…\.$/, '…')}</p>
        <div className={styles.body}>
          {children}
          <FindingList findings={note ? [...findings, asAdvice(note)] : findings} />
          <div className={styles.foot}>
            {strength && <StrengthSwitch {...strength} locked={locked} />}
            {extra}
            {matching && <NodeMatches matching={matching} verb={verb} />}
          </div>
        </div>
        {/* Last, so that a jump to the rule lands on a field. */}
        <IconButton
          size="small"
          icon={X}
          label={`Remove ${name}`}
          disabled={locked}
          onClick={remove}
        />
      </fieldset>
    </div>
  );
}
