import * as Ariakit from '@ariakit/react';
import type { ReactNode } from 'react';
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

/** A bar of tabs over a panel that fills the rest of the parent. Content may be `lazy`. */
export function Tabs({ label, tabs, selected, onSelect }: TabsProps) {
  return (
    <Ariakit.TabProvider selectedId={selected} setSelectedId={(id) => id && onSelect(id)}>
      <div className={styles.tabs}>
        <div className={styles.bar}>
          <Ariakit.TabList aria-label={label} className={styles.list}>
            {tabs.map((tab) => (
              <Ariakit.Tab key={tab.id} id={tab.id} className={styles.tab}>
                {tab.label}
              </Ariakit.Tab>
            ))}
          </Ariakit.TabList>
          <div className={styles.tools}>{tabs.find((tab) => tab.id === selected)?.tools}</div>
        </div>
        {tabs.map((tab) => (
          <Ariakit.TabPanel
            key={tab.id}
            tabId={tab.id}
            unmountOnHide={!tab.keepMounted}
            // Shows it in this very render, so that its content can take the focus.
            hidden={tab.id === selected ? false : undefined}
            focusable={false}
            className={styles.panel}
          >
            <Boundary>{tab.content}</Boundary>
          </Ariakit.TabPanel>
        ))}
      </div>
    </Ariakit.TabProvider>
  );
}
