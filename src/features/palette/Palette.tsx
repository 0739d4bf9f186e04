/* oxlint-disable jsx-a11y/prefer-tag-over-role -- A native select cannot be searched or styled. */
import * as Ariakit from '@ariakit/react';
import { Search } from 'lucide-react';
import { useId, useMemo, useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { perform, type Action, type ActionGroup } from '../../ui/controls/action.ts';
import { classes } from '../../ui/classes.ts';
import dialog from '../../ui/dialogs/Dialog.module.css';
import { Keys } from '../../ui/Keys.tsx';
import menu from '../../ui/menus/Menu.module.css';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import styles from './Palette.module.css';
import { search } from './search.ts';

interface PaletteProps {
  groups: readonly ActionGroup[];
  wording: { title: string; field: string; placeholder: string; none: string };
  /** Lists every action, not just the best few, and starts at this one. */
  browseFrom?: number;
  onClose: () => void;
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1 };

const scrollTo = (row: HTMLElement | null) => row?.scrollIntoView({ block: 'nearest' });

/** Finds an action by typing. Enter takes the marked one, however fast it follows the last key. */
export function Palette({ groups, wording, browseFrom, onClose }: PaletteProps) {
  const id = useId();
  const [query, setQuery] = useState('');
  const [position, setPosition] = useState(browseFrom ?? 0);
  const isWhole = browseFrom !== undefined;
  const found = useMemo(() => search(groups, query, isWhole), [groups, query, isWhole]);
  const actions = found.flatMap((group) => group.actions);
  const marked = actions[position];

  function choose(action: Action) {
    // The focus goes back first, so that the action is free to move it.
    flushSync(onClose);
    void perform(action);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (!marked || event.nativeEvent.isComposing || (!step && event.key !== 'Enter')) return;
    event.preventDefault();
    if (step) setPosition((position + step + actions.length) % actions.length);
    else choose(marked);
  }

  return (
    <Ariakit.Dialog
      open
      onClose={onClose}
      aria-label={wording.title}
      className={dialog.dialog}
      backdrop={<div className={dialog.backdrop} />}
    >
      <div className={styles.search}>
        <Search aria-hidden />
        <input
          role="combobox"
          aria-label={wording.field}
          aria-expanded={marked !== undefined}
          aria-controls={id}
          aria-activedescendant={marked && `${id}-${position}`}
          placeholder={wording.placeholder}
          autoComplete="off"
          spellCheck={false}
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setPosition(0);
          }}
          onKeyDown={onKeyDown}
        />
        <Keys keys="Esc" />
      </div>
      <Ariakit.Role
        id={id}
        role="listbox"
        aria-label={wording.title}
        hidden={!marked}
        className={styles.list}
      >
        {found.map((group) => (
          <Ariakit.Group key={group.label}>
            <Ariakit.GroupLabel className={menu.label}>{group.label}</Ariakit.GroupLabel>
            {group.actions.map((action) => {
              const index = actions.indexOf(action);
              return (
                <Row
                  key={index}
                  id={`${id}-${index}`}
                  action={action}
                  isMarked={index === position}
                  onPoint={() => setPosition(index)}
                  onChoose={() => choose(action)}
                />
              );
            })}
          </Ariakit.Group>
        ))}
      </Ariakit.Role>
      {!marked && <output className={styles.none}>{wording.none}</output>}
    </Ariakit.Dialog>
  );
}

interface RowProps {
  id: string;
  action: Action;
  isMarked: boolean;
  onPoint: () => void;
  onChoose: () => void;
}

function Row({ id, action, isMarked, onPoint, onChoose }: RowProps) {
  return (
    <Ariakit.Role
      ref={isMarked ? scrollTo : undefined}
      id={id}
      role="option"
      aria-selected={isMarked}
      data-active-item={isMarked || undefined}
      className={classes(menu.item, styles.row)}
      onPointerMove={onPoint}
      onClick={onChoose}
    >
      {action.tone && <SourceIcon source={action.tone} />}
      <span className="truncate">{action.label}</span>{' '}
      <small className="truncate">{action.description}</small>
      {action.keys && <Keys keys={action.keys} />}
    </Ariakit.Role>
  );
}
