import { ChevronDown, Search, Server } from 'lucide-react';
import { useMemo } from 'react';
import { count } from '../../core/base/wording.ts';
import { SNAPSHOT } from '../../core/scheduling/choice.ts';
import { isBetaLabel, nodesOf, ZONE } from '../../core/scheduling/cluster.ts';
import { SAMPLE_CLUSTERS } from '../../core/scheduling/samples.ts';
import { keyName } from '../../core/scheduling/sentences.ts';
import { useCluster, useClusterChoice, useNodes, useOwnCluster } from '../../state/cluster.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { Segments } from '../../ui/controls/Segments.tsx';
import { ActionItems, Menu, MenuGroup, MenuItem, MenuSeparator } from '../../ui/menus/Menu.tsx';
import { NODE_ACTIONS } from './actions.ts';
import styles from './Placement.module.css';
import { assume, changeScene, findPods, useView } from './view.ts';

function ClusterMenu() {
  const [cluster, nodes, chosen] = [useCluster(), useNodes(), useClusterChoice()];
  const own = useOwnCluster();
  const built = useWorkspace(({ workspace }) => workspace.settings.cluster);
  const name = chosen === SNAPSHOT ? own?.name : cluster.name;
  const size = chosen === SNAPSHOT ? (own?.counts.Node ?? 0) : nodes.length;
  const button = (
    <Button size="small" icon={Server} className={styles.shrinks}>
      <span className="truncate">
        Assuming: {name}, {count(size, 'node')}
      </span>
      <ChevronDown aria-hidden />
    </Button>
  );
  return (
    <Menu trigger={button}>
      {(own ?? built) && (
        <MenuGroup label="Yours">
          {own && (
            <MenuItem
              description={`${count(own.counts.Node ?? 0, 'node')}, ${count(own.counts.Pod ?? 0, 'pod')}`}
              onClick={() => assume({ placeIn: SNAPSHOT })}
            >
              {own.name}
            </MenuItem>
          )}
          {built && (
            <MenuItem
              description={count(nodesOf(built).length, 'node')}
              onClick={() => assume({ placeIn: undefined })}
            >
              {built.name}
            </MenuItem>
          )}
        </MenuGroup>
      )}
      <MenuGroup label="Sample clusters">
        {SAMPLE_CLUSTERS.map((sample) => (
          <MenuItem
            key={sample.name}
            description={count(nodesOf(sample).length, 'node')}
            onClick={() => assume({ placeIn: sample.name })}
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

const TIMES = ['Now', 'After applying'] as const;

/** A cluster with no pods of its own has no "now" to tell from the workspace. */
export function Toolbar({ hasPods }: { hasPods: boolean }) {
  const isNow = useView(({ scene }) => scene.when === 'now');
  return (
    <div className={styles.toolbar}>
      <ClusterMenu />
      {hasPods && (
        <Segments
          label="Show the cluster"
          choices={TIMES}
          value={isNow ? 'Now' : 'After applying'}
          onChange={(time) => changeScene({ when: time === 'Now' ? 'now' : 'applied' })}
        />
      )}
      <div className={styles.tools}>
        <GroupBy />
        {hasPods && (
          <IconButton size="small" icon={Search} label="Find a pod" onClick={() => findPods('')} />
        )}
      </div>
    </div>
  );
}
