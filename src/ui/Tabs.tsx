import { useId, type KeyboardEvent, type ReactNode } from 'react';
import { Boundary } from './feedback/Boundary.tsx';
import styles from './Tabs.module.css';

export interface Tab {
  id: string;
  label: ReactNode;
  content: ReactNode;
  /** Shown at the end of the bar while this tab is selected. */
  tools?: ReactNode;
  /** Keeps the content alive while another tab is selected. */
  keepMounted?: boolean;
}

interface TabsProps {
  label: string;
  tabs: readonly Tab[];
  selected: string;
  onSelect: (id: string) => void;
}

/**
 * A bar of tabs over a panel that fills the rest of the parent. Content may be `lazy`.
 * Ariakit's tabs would put its whole base, 23 kB, into the first load.
 */
export function Tabs({ label, tabs, selected, onSelect }: TabsProps) {
  const prefix = useId();
  const current = tabs.findIndex(({ id }) => id === selected);
  const isMounted = (tab: Tab) => tab.id === selected || tab.keepMounted;

  function onKeyDown(event: KeyboardEvent<HTMLElement>, from: number) {
    const to = { ArrowLeft: from - 1, ArrowRight: from + 1, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : tabs.at(to % tabs.length);
    if (!next || event.altKey || event.metaKey) return;
    event.preventDefault();
    onSelect(next.id);
    document.getElementById(prefix + next.id)?.focus();
  }

  return (
    <div className={styles.tabs}>
      <div className={styles.bar}>
        <div role="tablist" aria-label={label} className={styles.list}>
          {tabs.map((tab, index) => (
            <button
              key={tab.id}
              type="button"
              role="tab"
              id={prefix + tab.id}
              aria-selected={index === current}
              aria-controls={isMounted(tab) ? `${prefix}${tab.id}-panel` : undefined}
              tabIndex={index === Math.max(current, 0) ? 0 : -1}
              className={styles.tab}
              onClick={() => onSelect(tab.id)}
              onKeyDown={(event) => onKeyDown(event, index)}
            >
              {tab.label}
            </button>
          ))}
        </div>
        <div className={styles.tools}>{tabs[current]?.tools}</div>
      </div>
      {tabs.filter(isMounted).map((tab) => (
        <div
          key={tab.id}
          role="tabpanel"
          id={`${prefix}${tab.id}-panel`}
          aria-labelledby={prefix + tab.id}
          hidden={tab.id !== selected}
          className={styles.panel}
        >
          <Boundary>{tab.content}</Boundary>
        </div>
      ))}
    </div>
  );
}
