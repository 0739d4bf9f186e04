import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import styles from './Cluster.module.css';

interface FoldProps {
  title: string;
  /** What is set, if anything is. Then it starts open. */
  inUse: string | false | undefined;
  /** What holds otherwise. */
  unused: string;
  children: ReactNode;
}

/** An advanced setting, folded away until it is used. */
export function Fold({ title, inUse, unused, children }: FoldProps) {
  const [isOpen, setOpen] = useState(Boolean(inUse));
  return (
    <section aria-label={title} className={styles.fold}>
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <ChevronRight aria-hidden />
        <strong>{title}</strong> <span className="truncate">{inUse || unused}</span>
      </button>
      {isOpen && <div>{children}</div>}
    </section>
  );
}
