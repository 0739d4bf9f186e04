import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { IS_APPLE, Keys } from '../../ui/Keys.tsx';
import styles from './Palette.module.css';

const SHORTCUTS = {
  Anywhere: {
    'Find a command, an object or a file': 'Mod+K',
    'Save to the opened folder': 'Mod+S',
    Undo: 'Mod+Z',
    Redo: 'Mod+Shift+Z',
  },
  'Outside a text field': {
    'Open the manifests or kubectl command on the clipboard': 'Mod+V',
    'Show this list': '?',
  },
  'In the YAML editor': {
    'Complete a field or value': 'Ctrl+Space',
    'Show the fixes for this line': 'Mod+.',
    'Apply every safe fix': 'Mod+Alt+.',
    'Next problem': 'F8',
    'Previous problem': 'Shift+F8',
    'Go to the object that a name refers to': 'F12',
    Find: 'Mod+F',
    'Toggle a comment': 'Mod+/',
    'Let Tab leave the editor': IS_APPLE ? 'Ctrl+Shift+M' : 'Ctrl+M',
    'List the editor’s other commands': 'F1',
  },
};

export default function ShortcutsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(SHORTCUTS).map(([place, shortcuts]) => (
        <section key={place} className={styles.shortcuts}>
          <h2>{place}</h2>
          <dl>
            {Object.entries(shortcuts).map(([action, keys]) => (
              <div key={action}>
                <dt>{action}</dt>
                <dd>
                  <Keys keys={keys} />
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </Dialog>
  );
}
