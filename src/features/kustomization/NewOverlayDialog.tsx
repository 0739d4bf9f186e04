import { type SubmitEvent, useId, useMemo, useState } from 'react';
import { messageOf } from '../../core/base/errors.ts';
import { count } from '../../core/base/wording.ts';
import {
  type BaseChoice,
  baseChoices,
  basesOf,
  type NewOverlay,
} from '../../core/kustomize/compose/new-overlay.ts';
import { isWithin } from '../../core/render/paths.ts';
import { useHeldText } from '../../state/autosave.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { nameOfTarget, targetNamed } from '../../state/targets.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { Labelled } from '../../ui/controls/Labelled.tsx';
import { Refusal } from '../../ui/feedback/Refusal.tsx';
import { Select } from '../../ui/controls/Select.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import { addOverlay, nameFault, namespaceFault, planOverlay } from './add-overlay.ts';
import styles from './Kustomization.module.css';

const idOf = ({ folder, use }: BaseChoice) => `${use} ${folder}`;

function labelOf({ folder, use }: BaseChoice): string {
  const name = nameOfTarget(folder || '.');
  if (use === 'manifests') return `The manifests in ${folder || 'this workspace'}`;
  return use === 'bases' ? `The bases of ${name}` : name;
}

/** What the overlay that is being looked at is built on, or else the folder around the selected file. */
function likeliest(choices: readonly BaseChoice[]): BaseChoice | undefined {
  const { workspace, selection } = useWorkspace.getState();
  const current = targetNamed(currentTarget())?.target.folder;
  const [base, another] = current === undefined ? [] : basesOf(workspace.files, current);
  const wanted = another === undefined ? (base ?? current) : current;
  return (
    choices.find(({ folder }) => folder === wanted) ??
    choices.find(({ folder }) => isWithin(selection?.file ?? '', folder)) ??
    choices[0]
  );
}

function Plan({ on, plan }: { on: BaseChoice; plan: NewOverlay }) {
  return (
    <ul className={styles.plan} aria-label="What changes">
      {plan.moved > 0 && (
        <li>
          Moves {count(plan.moved, 'file')} to <code>{plan.base}/</code>
        </li>
      )}
      {on.use === 'manifests' && (
        <li>
          Adds <code>{plan.base}/kustomization.yaml</code>
        </li>
      )}
      <li>
        Adds <code>{plan.file}</code>
      </li>
    </ul>
  );
}

export default function NewOverlayDialog({ onClose }: { onClose: () => void }) {
  const formId = useId();
  const workspace = useWorkspace((state) => state.workspace);
  const { files } = workspace;
  const choices = useMemo(() => baseChoices(files), [files]);
  const [on, setOn] = useState(() => likeliest(choices));
  const [typed, setTyped] = useState({ name: '', namespace: '' });
  const [failure, setFailure] = useState<{ plan: NewOverlay; reason: string }>();
  useHeldText(typed.name !== '');
  const [name, namespace] = [typed.name.trim(), typed.namespace.trim()];
  const isValid = name !== '' && !nameFault(name) && !namespaceFault(namespace);
  const planned = useMemo(
    () => (on && isValid ? planOverlay(files, { on, name, namespace }) : undefined),
    [files, on, isValid, name, namespace],
  );
  const plan = typeof planned === 'object' ? planned : undefined;
  const failed = failure?.plan === plan ? failure?.reason : undefined;

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!plan) return;
    const reason = await addOverlay(workspace, plan).catch(messageOf);
    if (reason) setFailure({ plan, reason });
    else onClose();
  }

  const description = on
    ? 'An environment of its own, which says only how it differs from a shared base.'
    : 'There is nothing to build one on. Open a folder of manifests, or add an object first.';
  const actions = (
    <Button variant="primary" type="submit" form={formId} disabled={!plan}>
      Add overlay
    </Button>
  );
  const bases = choices.map((one) => ({ value: idOf(one), label: labelOf(one) }));
  return (
    <Dialog size="small" title="New overlay" {...{ description, actions, onClose }}>
      {on && (
        <form id={formId} className={styles.fields} onSubmit={(event) => void submit(event)}>
          <Labelled label="Environment" fault={nameFault(name)}>
            {(control) => (
              <TextInput
                {...control}
                placeholder="prod"
                value={typed.name}
                onChange={(text) => setTyped({ ...typed, name: text })}
              />
            )}
          </Labelled>
          <Labelled label="Namespace" fault={namespaceFault(namespace)}>
            {(control) => (
              <TextInput
                {...control}
                placeholder="As in the base"
                value={typed.namespace}
                onChange={(text) => setTyped({ ...typed, namespace: text })}
              />
            )}
          </Labelled>
          <Labelled label="Base">
            {(control) => (
              <Select
                {...control}
                value={idOf(on)}
                choices={bases}
                onChange={(id) => setOn(choices.find((one) => idOf(one) === id))}
              />
            )}
          </Labelled>
          {plan && <Plan {...{ on, plan }} />}
        </form>
      )}
      <Refusal reason={typeof planned === 'string' ? planned : failed} />
    </Dialog>
  );
}
