import { Server } from 'lucide-react';
import { count } from '../../core/base/wording.ts';
import { PLUGINS } from '../../core/plugins.ts';
import { useCluster, useNodes } from '../../state/cluster.ts';
import { openDialog } from '../../state/dialogs.ts';
import { changeSettings, useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import styles from './Cluster.module.css';
import { DEFAULTS, differencesIn, switchedGates } from './differences.ts';
import { FeatureGates } from './FeatureGates.tsx';
import { Fold } from './Fold.tsx';
import { PluginSettings } from './PluginSettings.tsx';
import { PodSecurity } from './PodSecurity.tsx';
import { ServiceRanges } from './ServiceRanges.tsx';

function Nodes() {
  const cluster = useCluster();
  const nodes = useNodes();
  return (
    <div className={styles.nodes}>
      <Server aria-hidden />
      <strong>Nodes</strong>
      <span className="truncate">
        {cluster.name}, {count(nodes.length, 'node')}
      </span>
      <Button size="small" onClick={() => openDialog('nodes')}>
        Edit nodes…
      </Button>
    </div>
  );
}

export default function ClusterDialog({ onClose }: { onClose: () => void }) {
  const settings = useWorkspace((state) => state.workspace.settings);
  const switched = switchedGates(settings).length;
  const actions = (
    <>
      <Button
        disabled={differencesIn(settings).length === 0}
        onClick={() => changeSettings(DEFAULTS)}
      >
        Reset to defaults
      </Button>
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog
      title="Cluster"
      description="What verdicts assume about your cluster. Changes apply at once, and are saved and shared with the workspace."
      actions={actions}
      onClose={onClose}
    >
      <PodSecurity level={settings.podSecurity} />
      <div>
        <Nodes />
        <Fold
          title="Service addresses"
          inUse={settings.serviceRanges?.join(', ')}
          unused="Not known"
        >
          <ServiceRanges ranges={settings.serviceRanges} />
        </Fold>
        <Fold
          title="Feature gates"
          inUse={switched > 0 && `${switched} switched`}
          unused="Defaults"
        >
          <FeatureGates overrides={settings.gates} />
        </Fold>
        {PLUGINS.toReversed().map((plugin) => (
          <PluginSettings key={plugin.title} {...{ plugin, settings }} />
        ))}
      </div>
    </Dialog>
  );
}
