import { Bell, BellOff } from 'lucide-react';
import { silenceFor } from '../../core/advice/silence.ts';
import { SETTINGS_FILE } from '../../core/files/settings-file.ts';
import { useAnalysis } from '../../state/analysis.ts';
import { showSettingsFile } from '../../state/settings-file.ts';
import { changeSettings, useWorkspace } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { Menu, MenuItem } from '../../ui/menus/Menu.tsx';
import type { ObjectReport } from '../../worker/report.ts';

function silence(entry: string): void {
  changeSettings({
    silence: [...(useWorkspace.getState().workspace.settings.silence ?? []), entry],
  });
}

export function SilenceMenu({ report, reason }: { report?: ObjectReport; reason: string }) {
  return (
    <Menu trigger={<IconButton icon={BellOff} size="small" label="Silence" />}>
      {report && (
        <MenuItem onClick={() => silence(silenceFor(reason, report))}>
          Silence for this object
        </MenuItem>
      )}
      <MenuItem description={reason} onClick={() => silence(reason)}>
        Silence everywhere
      </MenuItem>
    </Menu>
  );
}

/** Lists what has been silenced, and brings it back. */
export function SilencedMenu() {
  const own = useWorkspace((state) => state.workspace.settings.silence) ?? [];
  const listed = useAnalysis((state) => state.settingsFile?.silence) ?? [];
  const entries = [...new Set([...listed, ...own])];
  if (entries.length === 0) return null;
  const restore = (entry: string) =>
    listed.includes(entry)
      ? showSettingsFile()
      : changeSettings({ silence: own.filter((other) => other !== entry) });
  const trigger = (
    <Button variant="ghost" size="small" icon={BellOff}>
      {entries.length} silenced
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {entries.map((entry) => {
        const [rule, ...object] = entry.split(':');
        return (
          <MenuItem
            key={entry}
            icon={Bell}
            description={object.join(':') || 'Everywhere'}
            onClick={() => restore(entry)}
          >
            {listed.includes(entry) ? `${rule}, set in ${SETTINGS_FILE}` : `Show ${rule} again`}
          </MenuItem>
        );
      })}
    </Menu>
  );
}
