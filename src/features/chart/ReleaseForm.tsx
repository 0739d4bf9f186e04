import { CopyPlus, Plus } from 'lucide-react';
import { dnsLabel } from '../../core/base/formats.ts';
import { DEFAULT_NAMESPACE, DEFAULT_RELEASE } from '../../core/base/well-known.ts';
import { classify } from '../../core/files/classify.ts';
import type { Target } from '../../core/render/renderer.ts';
import { possibleTargets } from '../../core/targets/find.ts';
import { isForTests } from '../../core/targets/pairings.ts';
import { useWorkspace } from '../../state/store.ts';
import { removeTarget } from '../../state/targets.ts';
import { perform } from '../../ui/controls/action.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Labelled } from '../../ui/controls/Labelled.tsx';
import { ActionItems, Menu } from '../../ui/menus/Menu.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import { shortName, valuesActions, variantActions } from './actions.ts';
import styles from './Release.module.css';
import { addVariant, setName, unusedPairings } from './releases.ts';
import { ValuesList } from './ValuesList.tsx';

const MOST_OFFERS = 3;

// Components, so that a menu's items are worked out only once it opens.
const ValuesItems = ({ target }: { target: Target }) => (
  <ActionItems actions={valuesActions(target)} />
);
const VariantItems = () => <ActionItems actions={variantActions()} />;

export function ReleaseForm({ target, nameFault }: { target: Target; nameFault?: string }) {
  const { id, release = '', namespace = '' } = target;
  const classes = useWorkspace(({ workspace }) => classify(workspace.files));
  const shown = useWorkspace(({ selection }) => selection?.file);
  const isOwn = possibleTargets(classes).some((one) => one.target.id === id);
  const offers = unusedPairings(target).filter((name) => !isForTests(name) && name !== shown);
  return (
    <div className={styles.form}>
      <Labelled label="Release name" fault={nameFault}>
        {(control) => (
          <TextInput
            {...control}
            value={release}
            placeholder={DEFAULT_RELEASE}
            onChange={(name) => setName(target, 'release', name)}
          />
        )}
      </Labelled>
      <Labelled label="Release namespace" fault={namespace ? dnsLabel(namespace) : undefined}>
        {(control) => (
          <TextInput
            {...control}
            value={namespace}
            placeholder={DEFAULT_NAMESPACE}
            onChange={(name) => setName(target, 'namespace', name)}
          />
        )}
      </Labelled>
      <div className={styles.wide}>
        <p className={styles.label}>Values files; the last one wins</p>
        <ValuesList target={target} />
      </div>
      <div className={styles.buttons}>
        <Menu
          trigger={
            <Button size="small" icon={Plus}>
              Add values
            </Button>
          }
        >
          <ValuesItems target={target} />
        </Menu>
        <Menu
          trigger={
            <Button size="small" icon={CopyPlus}>
              New target
            </Button>
          }
        >
          <VariantItems />
        </Menu>
        {!isOwn && (
          <Button size="small" variant="ghost" onClick={() => removeTarget(id)}>
            Remove target
          </Button>
        )}
      </div>
      {offers.length > 0 && (
        <div className={styles.buttons}>
          <span className={styles.label}>Also check it with</span>
          {offers.slice(0, MOST_OFFERS).map((name) => {
            const action = { label: shortName(target, name), run: () => addVariant(target, name) };
            return (
              <Button
                key={name}
                size="small"
                title="Makes a second target"
                onClick={() => void perform(action)}
              >
                {action.label}
              </Button>
            );
          })}
        </div>
      )}
    </div>
  );
}
