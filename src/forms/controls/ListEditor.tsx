import { GripVertical, X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { itemsAt, itemsOf, type Json, type JsonObject } from '../../core/base/json.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { AddButton } from './AddButton.tsx';
import { useEdit } from '../binding/edit.ts';
import type { FieldRef } from '../binding/field-ref.ts';
import { OwnFindings } from './Findings.tsx';
import { FIRST_CONTROL, useFocusWithin } from '../binding/focus.ts';
import styles from '../forms.module.css';
import { removing } from '../binding/intents.ts';
import { capitalize, labelOf } from '../labels.ts';
import { Group, ItemRow, Row } from './layout.tsx';
import { usePaging } from './paging.tsx';
import { Section } from './Section.tsx';
import { useIsLocked, usePicked } from '../binding/use-field.ts';

export interface NewItem {
  /** Names it in the menu. */
  label?: string;
  description?: string;
  value: Json | ((items: readonly Json[], written: JsonObject) => Json);
}

/** Makes each item a card that folds. */
export interface Card {
  title?: (item: Json | undefined, index: number) => string | undefined;
  summary?: (item: Json | undefined) => string | undefined;
  /** By default only the item just added is open, or the only one. */
  open?: boolean;
}

interface ListEditorProps<T> {
  at: FieldRef<T[]>;
  label?: string;
  hideLabel?: boolean;
  /** One item, in lower case: "Add port", "Remove port 2". */
  noun: string;
  /** What "Add" inserts, by default `{}`. Items with labels make a menu. */
  add?: readonly NewItem[];
  /** Order matters, so items can be dragged or moved with the arrow keys. */
  ordered?: boolean;
  card?: Card;
  /** Rows have the same fields, and only the first shows the labels of those that have a `width`. */
  columns?: boolean;
  /** Stands between two items, such as "or". */
  separator?: ReactNode;
  children: (item: FieldRef<T>, index: number) => ReactNode;
}

/** Items as rows of fields, or as cards. Removing the last one removes the list. */
export function ListEditor<T>(props: ListEditorProps<T>) {
  const { at, noun, card, add = [{ value: {} }] } = props;
  const length = usePicked(at, (written) => itemsOf(written).length);
  const locked = useIsLocked(at, 'a list');
  const edit = useEdit();
  const { indexes, pager, turnTo } = usePaging(at, length, Number);
  const [container, focus] = useFocusWithin();
  const [added, setAdded] = useState<number>();
  const dragged = useRef<number>(undefined);
  const itemAt = (index: number) => at.as().at(index).as<T>();
  const inItem = (index: number) => `[data-item="${itemAt(index).id}"]`;

  function append({ value }: NewItem) {
    edit((written) => {
      const items = itemsAt(written, at.path);
      const item = typeof value === 'function' ? value(items, written) : value;
      return [{ op: 'insert', path: itemAt(length).path, value: item }];
    });
    turnTo(length);
    setAdded(length);
    focus(`${inItem(length)} ${FIRST_CONTROL}`);
  }

  function move(from: number, to: number) {
    if (to < 0 || to >= length || to === from) return;
    edit([{ op: 'move', path: itemAt(from).path, to: itemAt(to).path }]);
    turnTo(to);
    focus(`${inItem(to)} [data-grip="${at.id}"]`);
  }

  const tools = (index: number) => (
    <div className={styles.tools}>
      {props.ordered && length > 1 && (
        <IconButton
          size="small"
          icon={GripVertical}
          label={`Move ${noun} ${index + 1}`}
          title="Drag to move, or use the arrow keys"
          className={styles.grip}
          data-grip={at.id}
          disabled={locked}
          draggable
          onDragStart={({ dataTransfer }) => {
            // Some browsers drag nothing that has no data.
            dataTransfer.setData('application/x-list-item', noun);
            dragged.current = index;
          }}
          onDragEnd={() => (dragged.current = undefined)}
          onKeyDown={(event) => {
            if (event.key !== 'ArrowUp' && event.key !== 'ArrowDown') return;
            event.preventDefault();
            move(index, event.key === 'ArrowUp' ? index - 1 : index + 1);
          }}
        />
      )}
      <IconButton
        size="small"
        icon={X}
        label={`Remove ${noun} ${index + 1}`}
        disabled={locked}
        onClick={() => {
          edit([removing(itemAt(index))]);
          focus('[data-add]');
        }}
      />
    </div>
  );

  return (
    <div ref={container}>
      <Group
        at={at}
        label={props.label ?? labelOf(at)}
        hideLabel={props.hideLabel}
        actions={<AddButton noun={noun} options={add} disabled={locked} onAdd={append} />}
      >
        <div className={styles.items} data-columns={props.columns}>
          {indexes.map((index) => (
            <div
              key={index}
              data-item={itemAt(index).id}
              onDragOver={(event) => dragged.current !== undefined && event.preventDefault()}
              onDrop={() => dragged.current !== undefined && move(dragged.current, index)}
            >
              {index > 0 && props.separator}
              <Item
                at={itemAt(index).as()}
                index={index}
                name={`${capitalize(noun)} ${index + 1}`}
                card={card && { open: length === 1 || index === added, ...card }}
                tools={tools(index)}
              >
                {props.children(itemAt(index), index)}
              </Item>
            </div>
          ))}
        </div>
        {pager}
      </Group>
    </div>
  );
}

interface ItemProps {
  at: FieldRef;
  index: number;
  name: string;
  card: Card | undefined;
  tools: ReactNode;
  children: ReactNode;
}

function Item({ at, index, name, card, tools, children }: ItemProps) {
  const title = usePicked(at, (item) => card?.title?.(item, index)) || name;
  const summary = usePicked(at, (item) => card?.summary?.(item));
  // A single value has a field of its own, which shows its findings.
  const isValue = usePicked(at, (item) => typeof item !== 'object' && at.shape?.type !== 'struct');
  if (card) {
    return (
      <Section look="card" {...{ at, title, summary }} defaultOpen={card.open} actions={tools}>
        {children}
      </Section>
    );
  }
  return (
    <ItemRow data-path={at.id} aria-label={name}>
      <Row>
        {children}
        {!isValue && <OwnFindings at={at} />}
      </Row>
      {tools}
    </ItemRow>
  );
}
