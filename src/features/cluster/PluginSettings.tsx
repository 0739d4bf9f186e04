import type { Extension } from '../../core/rules/plugin.ts';
import type { Settings } from '../../persist/workspace.ts';
import { changeSettings } from '../../state/store.ts';
import { Select } from '../../ui/controls/Select.tsx';
import styles from './Cluster.module.css';
import { Decided } from './Decided.tsx';
import { settingsOf } from './differences.ts';
import { Fold } from './Fold.tsx';
import { Gate } from './Gate.tsx';

export function PluginSettings({
  plugin,
  settings,
  onLeave,
}: {
  plugin: Extension<never>;
  settings: Settings;
  onLeave: () => void;
}) {
  const { title, choice, gates } = plugin;
  const { choices, chosen, overrides, difference } = settingsOf(plugin, settings);
  const [first] = choices;
  return (
    <Fold title={title} inUse={difference} unused={first?.label ?? 'Defaults'}>
      {choice && (
        <Decided option={choice.option} onLeave={onLeave}>
          <Select
            aria-label={choice.label}
            value={chosen?.value ?? ''}
            choices={choices}
            onChange={(value) =>
              changeSettings({ [choice.option]: value === first?.value ? undefined : value })
            }
          />
        </Decided>
      )}
      {gates && chosen === first && (
        <Decided option={gates.option} onLeave={onLeave}>
          <div className={styles.gates}>
            {Object.entries(gates.defaults).map(([name, byDefault]) => (
              <Gate
                key={name}
                gate={{ name, byDefault }}
                note={gates.notes[name] ?? ''}
                overrides={overrides}
                onChange={(next) => changeSettings({ [gates.option]: next })}
              />
            ))}
          </div>
        </Decided>
      )}
    </Fold>
  );
}
