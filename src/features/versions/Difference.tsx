import { ArrowRight, Database } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Json } from '../../core/base/json.ts';
import { formatPath, type Path } from '../../core/base/path.ts';
import { count } from '../../core/base/wording.ts';
import type { Verdict } from '../../core/pipeline/analysis.ts';
import type { ShownFinding } from '../../core/pipeline/compare.ts';
import { stringify } from '../../core/yaml/write.ts';
import { Badge } from '../../ui/feedback/Badge.tsx';
import { SourceIcon } from '../../ui/feedback/SourceIcon.tsx';
import type { VersionDifference, VersionPair } from '../../worker/versions.ts';
import styles from './Compare.module.css';

const MOST_ROWS = 30;
const MOST_CHARACTERS = 400;
const TONES = { accepted: 'success', rejected: 'error', unchecked: 'unchecked' } as const;

function VerdictIn({ version, verdict }: { version: string; verdict: Verdict }) {
  return (
    <Badge tone={TONES[verdict]}>
      {verdict} in {version}
    </Badge>
  );
}

function Value({ version, value }: { version: string; value: Json | undefined }) {
  const text = value === undefined ? undefined : stringify(value).trimEnd();
  return (
    <span className={styles.value}>
      <small>{version} </small>
      {text === undefined ? (
        <i>not set </i>
      ) : (
        <code>{text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text} </code>
      )}
    </span>
  );
}

interface Row {
  label: string;
  icon: ReactNode;
  path: Path;
  content: ReactNode;
}

function rowsOf({ appeared, gone, values }: VersionDifference, { from, to }: VersionPair): Row[] {
  const rowIn = (version: string, { source, path, message }: ShownFinding) => ({
    label: `Only in ${version}`,
    icon: <SourceIcon source={source} />,
    path,
    content: message,
  });
  return [
    ...appeared.map((remark) => rowIn(to, remark)),
    ...gone.map((remark) => rowIn(from, remark)),
    ...values.map(({ path, before, after }) => ({
      label: 'Stored value',
      icon: <Database aria-hidden />,
      path,
      content: (
        <>
          <Value version={from} value={before} />
          <Value version={to} value={after} />
        </>
      ),
    })),
  ];
}

interface DifferenceProps {
  object: VersionDifference;
  versions: VersionPair;
  onShow: (path: Path) => void;
}

export function Difference({ object, versions, onShow }: DifferenceProps) {
  const { kind, name, file, before, after } = object;
  const rows = rowsOf(object, versions);
  return (
    <section aria-label={`${kind} ${name}`} className={styles.object}>
      <header>
        <h2 className="truncate">
          <span>{kind}</span> {name}
        </h2>
        <small className="truncate">{file}</small>
        {before !== after && (
          <span className={styles.verdicts}>
            <VerdictIn version={versions.from} verdict={before} />
            <ArrowRight aria-hidden />
            <VerdictIn version={versions.to} verdict={after} />
          </span>
        )}
      </header>
      {rows.slice(0, MOST_ROWS).map(({ label, icon, path, content }, index) => (
        <button key={index} type="button" className={styles.row} onClick={() => onShow(path)}>
          <small>{label}</small>
          {icon}
          <span>
            <code className={styles.path}>{formatPath(path)}</code>
            {content}
          </span>
        </button>
      ))}
      {rows.length > MOST_ROWS && <p>And {count(rows.length - MOST_ROWS, 'more difference')}.</p>}
    </section>
  );
}
