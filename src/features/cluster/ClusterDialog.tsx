import { Server } from 'lucide-react';
import { count } from '../../core/base/wording.ts';
import { PLUGINS } from '../../core/plugins.ts';
import { useCluster, useNodes } from '../../state/cluster.ts';
import { openDialog } from '../../state/dialogs.ts';
import { useSettings } from '../../state/settings.ts';
import { changeSettings, useWorkspace } from '../../state/store.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import styles from './Cluster.module.css';
import { Decided } from './Decided.tsx';
import { DEFAULTS, differencesIn, switchedGates } from './differences.ts';
import { FeatureGates } from './FeatureGates.tsx';
import { Fold } from './Fold.tsx';
import { OwnCluster } from './OwnCluster.tsx';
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
  const own = useWorkspace((state) => state.workspace.settings);
  const settings = useSettings();
  const switched = switchedGates(settings).length;
  const actions = (
    <>
      <Button disabled={differencesIn(own).length === 0} onClick={() => changeSettings(DEFAULTS)}>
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
      description="What verdicts assume about your cluster. Settings apply at once, and are saved and shared with the workspace."
      actions={actions}
      onClose={onClose}
    >
      <OwnCluster />
      <Decided option="podSecurity" onLeave={onClose}>
        <PodSecurity level={settings.podSecurity} />
      </Decided>
      <div>
        <Nodes />
        <Fold
          title="Service addresses"
          inUse={settings.serviceRanges?.join(', ')}
          unused="Not known"
        >
          <Decided option="serviceRanges" onLeave={onClose}>
            <ServiceRanges ranges={settings.serviceRanges} />
          </Decided>
        </Fold>
        <Fold
          title="Feature gates"
          inUse={switched > 0 && `${switched} switched`}
          unused="Defaults"
        >
          <Decided option="gates" onLeave={onClose}>
            <FeatureGates overrides={settings.gates} />
          </Decided>
        </Fold>
        {PLUGINS.toReversed().map((plugin) => (
          <PluginSettings key={plugin.title} {...{ plugin, settings }} onLeave={onClose} />
        ))}
      </div>
    </Dialog>
  );
}
