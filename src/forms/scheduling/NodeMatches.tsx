import { useEffect, useMemo, useState, type HTMLAttributes } from 'react';
import { grouped } from '../../core/base/wording.ts';
import type { ClusterNode } from '../../core/scheduling/cluster.ts';
import { showPlacement, useCluster, useHighlight, useNodes } from '../../state/cluster.ts';
import { Button } from '../../ui/controls/Button.tsx';
import styles from './scheduling.module.css';

const MOST_DOTS = 12;

/** The names of the assumed cluster's nodes that pass a test. Memoise the test. */
export function useMatchingNodes(test: (node: ClusterNode) => boolean): ReadonlySet<string> {
  const nodes = useNodes();
  return useMemo(() => new Set(nodes.filter(test).map(({ name }) => name)), [nodes, test]);
}

function useHighlightWhile(
  cause: 'hovered' | 'focused',
  rule: string,
  nodes?: ReadonlySet<string>,
) {
  const [active, setActive] = useState(false);
  useEffect(() => {
    if (!active || !nodes) return undefined;
    const highlight = { rule, nodes };
    useHighlight.setState({ [cause]: highlight });
    return () => {
      if (useHighlight.getState()[cause] === highlight)
        useHighlight.setState({ [cause]: undefined });
    };
  }, [active, cause, rule, nodes]);
  return setActive;
}

/** Handlers for a rule's element, which mark its nodes in Placement while it is in use. */
export function useHighlighting(rule: string, nodes?: ReadonlySet<string>) {
  const setHovered = useHighlightWhile('hovered', rule, nodes);
  const setFocused = useHighlightWhile('focused', rule, nodes);
  return {
    onPointerEnter: () => setHovered(true),
    onPointerLeave: () => setHovered(false),
    onFocus: () => setFocused(true),
    onBlur: () => setFocused(false),
  } satisfies HTMLAttributes<HTMLElement>;
}

interface NodeMatchesProps {
  matching: ReadonlySet<string>;
  /** What those nodes do, by default "match". */
  verb?: string;
}

/** "4 of 6 nodes match", with a dot for each node of a small cluster. */
export function NodeMatches({ matching, verb = 'match' }: NodeMatchesProps) {
  const nodes = useNodes();
  const { name } = useCluster();
  return (
    <Button
      size="small"
      variant="ghost"
      className={styles.matches}
      title={`In the cluster “${name}”. Show in Placement`}
      onClick={showPlacement}
    >
      {nodes.length <= MOST_DOTS && (
        <span aria-hidden className={styles.dots}>
          {nodes.map((node) => (
            <i key={node.name} title={node.name} data-on={matching.has(node.name)} />
          ))}
        </span>
      )}
      {grouped(matching.size)} of {grouped(nodes.length)} nodes {verb}
    </Button>
  );
}
