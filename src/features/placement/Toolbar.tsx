import { ChevronDown, Server } from 'lucide-react';
import { useMemo } from 'react';
import { count } from '../../core/base/wording.ts';
import { isBetaLabel, nodesOf, ZONE } from '../../core/scheduling/cluster.ts';
import { SAMPLE_CLUSTERS } from '../../core/scheduling/samples.ts';
import { keyName } from '../../core/scheduling/sentences.ts';
import { useCluster, useNodes } from '../../state/cluster.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { ActionItems, Menu, MenuGroup, MenuItem, MenuSeparator } from '../../ui/menus/Menu.tsx';
import { NODE_ACTIONS } from './actions.ts';
import styles from './Placement.module.css';
import { assume, useView } from './view.ts';

function ClusterMenu() {
  const cluster = useCluster();
  const nodes = useNodes();
  const button = (
    <Button size="small" icon={Server} className={styles.shrinks}>
      <span className="truncate">
        Assuming: {cluster.name}, {count(nodes.length, 'node')}
      </span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={button}>
      <MenuGroup label="Sample clusters">
        {SAMPLE_CLUSTERS.map((sample) => (
          <MenuItem
            key={sample.name}
            description={count(nodesOf(sample).length, 'node')}
            onClick={() => assume(sample)}
          >
            {sample.name}
          </MenuItem>
        ))}
      </MenuGroup>
      <MenuSeparator />
      <ActionItems actions={NODE_ACTIONS} />
    </Menu>
  );
}

function GroupBy() {
  const nodes = useNodes();
  const groupBy = useView((view) => view.groupBy);
  const keys = useMemo(
    () =>
      [...new Set([ZONE, ...nodes.flatMap(({ labels }) => Object.keys(labels))])].filter(
        (key) => !isBetaLabel(key),
      ),
    [nodes],
  );
  const button = (
    <Button size="small" variant="ghost" className={styles.shrinks}>
      <span className="truncate">Group by {keyName(groupBy)}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={button}>
      {keys.map((key) => (
        <MenuItem key={key} onClick={() => useView.setState({ groupBy: key })}>
          {key}
        </MenuItem>
      ))}
    </Menu>
  );
}

export function Toolbar() {
  return (
    <div className={styles.toolbar}>
      <ClusterMenu />
      <GroupBy />
    </div>
  );
}
