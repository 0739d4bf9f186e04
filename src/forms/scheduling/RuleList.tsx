import { Fragment, type ReactNode } from 'react';
import type { Intent } from '../../core/base/intent.ts';
import { itemsOf, type Json, type JsonObject, valueAt } from '../../core/base/json.ts';
import { AddButton } from '../controls/AddButton.tsx';
import { useEdit } from '../binding/edit.ts';
import { pathId, type AnyField } from '../binding/field-ref.ts';
import { OwnFindings } from '../controls/Findings.tsx';
import { FIRST_CONTROL, useFocusWithin } from '../binding/focus.ts';
import { endOf, removing } from '../binding/intents.ts';
import { Group } from '../controls/layout.tsx';
import { usePaging } from '../controls/paging.tsx';
import { useIsLocked, usePicked } from '../binding/use-field.ts';
import type { RuleSlot, Strength } from './RuleCard.tsx';
import styles from './scheduling.module.css';

const FULL_WEIGHT = 100;

type Focus = (...selectors: string[]) => void;

interface CardsProps {
  at: AnyField;
  noun: string;
  separator?: string;
  focus: Focus;
  children: (slot: RuleSlot) => ReactNode;
}

function Cards({ at, noun, separator, focus, children }: CardsProps) {
  const length = usePicked(at, (written) => itemsOf(written).length);
  const { indexes, pager } = usePaging(at, length, Number);
  const edit = useEdit();
  return (
    <>
      <OwnFindings at={at} />
      {indexes.map((index) => {
        const item = at.as().at(index);
        const remove = () => {
          edit([removing(item)]);
          focus('[data-add]');
        };
        return (
          <Fragment key={index}>
            {index > 0 && separator && <div className={styles.separator}>{separator}</div>}
            {children({ at: item, name: `${noun} ${index + 1}`, remove })}
          </Fragment>
        );
      })}
      {pager}
    </>
  );
}

interface FrameProps {
  /** The list that a new rule joins. */
  list: AnyField;
  /** What holds the lists, where there are two. */
  parent?: AnyField;
  label: string;
  /** One rule, in lower case: "Add toleration". */
  noun: string;
  blank: Json;
  children: (focus: Focus) => ReactNode;
}

function Frame({ list, parent, label, noun, blank, children }: FrameProps) {
  const locked = useIsLocked(list, 'a list');
  const [container, focus] = useFocusWithin();
  const edit = useEdit();
  const add = () =>
    edit((written) => {
      const path = endOf(list, written);
      focus(`[data-path="${pathId(path)}"] ${FIRST_CONTROL}`);
      return [{ op: 'insert', path, value: blank }];
    });
  const button = <AddButton noun={noun} options={[{}]} disabled={locked} onAdd={add} />;
  return (
    <div ref={container} data-path={parent ? undefined : list.id}>
      <Group at={parent} label={label} actions={button}>
        <div className={styles.cards}>{children(focus)}</div>
      </Group>
    </div>
  );
}

interface RuleListProps extends Omit<FrameProps, 'children' | 'parent'> {
  children: (slot: RuleSlot) => ReactNode;
}

/** Rules as cards. Removing the last one removes the list. */
export function RuleList({ children, ...frame }: RuleListProps) {
  return (
    <Frame {...frame}>
      {(focus) => (
        <Cards at={frame.list} noun={frame.noun} focus={focus}>
          {children}
        </Cards>
      )}
    </Frame>
  );
}

export interface WeightedRule {
  slot: RuleSlot;
  /** The item itself where it is required, and the part beside the weight where it is preferred. */
  term: AnyField;
  strength: Strength;
}

interface WeightedRuleListProps extends Omit<FrameProps, 'children'> {
  preferred: AnyField;
  termKey: 'preference' | 'podAffinityTerm';
  /** How required rules combine. */
  separator: 'and' | 'or';
  /** Shown above the required rules. */
  summary?: ReactNode;
  children: (rule: WeightedRule) => ReactNode;
}

/** Required and preferred rules in one list. A term moves between them with its comments. */
export function WeightedRuleList(props: WeightedRuleListProps) {
  const { preferred, termKey, separator, summary, children, ...frame } = props;
  const { list: required, noun } = frame;
  const edit = useEdit();

  function toRule(slot: RuleSlot, isRequired: boolean, focus: Focus): WeightedRule {
    const { at } = slot;
    const term = isRequired ? at : at.as().at(termKey);
    const move = (written: JsonObject): Intent[] => {
      const to = endOf(isRequired ? preferred : required, written);
      focus(`[data-path="${pathId(to)}"] [aria-pressed="true"]`);
      if (isRequired) {
        return [
          { op: 'insert', path: to, value: { weight: FULL_WEIGHT } },
          { op: 'move', path: at.path, to: [...to, termKey], keep: at.keep },
        ];
      }
      const isWritten = valueAt(written, term.path) !== undefined;
      return [
        isWritten ? { op: 'move', path: term.path, to } : { op: 'insert', path: to, value: {} },
        removing(at),
      ];
    };
    return { slot, term, strength: { isRequired, toggle: () => edit(move) } };
  }

  return (
    <Frame {...frame}>
      {(focus) => (
        <>
          {summary}
          <Cards at={required} noun={noun} separator={separator} focus={focus}>
            {(slot) => children(toRule(slot, true, focus))}
          </Cards>
          <Cards at={preferred} noun={`preferred ${noun}`} focus={focus}>
            {(slot) => children(toRule(slot, false, focus))}
          </Cards>
        </>
      )}
    </Frame>
  );
}
