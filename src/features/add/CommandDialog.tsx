import { useMemo, useState } from 'react';
import { type JsonObject, stringAt } from '../../core/base/json.ts';
import { fillFrom } from '../../core/compose/fill.ts';
import { keyOrder } from '../../core/compose/key-order.ts';
import { domainOf, workloadKindOf } from '../../core/schema/kinds.ts';
import { parseCommand } from '../../core/generate/parse-command.ts';
import { builtInSchema } from '../../core/schema/built-in.ts';
import { stringify } from '../../core/yaml/write.ts';
import { addObjects } from '../../forms/add-objects.ts';
import { tellOfConversion } from '../../forms/conversion.ts';
import { useHeldText } from '../../state/autosave.ts';
import { transact } from '../../state/edit.ts';
import { useSelectedObject, type SelectedObject } from '../../state/objects.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import styles from './add.module.css';

function fill({ id, value }: SelectedObject, [workload = {}, ...others]: JsonObject[]): void {
  const conversion = fillFrom(value, workload, builtInSchema);
  const isFilled = transact((transaction) => {
    transaction.edit(id, conversion.intents, { order: keyOrder, rescueAbove: 'spec' });
    let after = id;
    for (const object of others) after = transaction.add(object, { after });
  });
  if (isFilled) tellOfConversion(stringAt(workload, ['kind']) ?? '', conversion);
}

interface CommandDialogProps {
  initial: string;
  onClose: () => void;
}

export default function CommandDialog({ initial, onClose }: CommandDialogProps) {
  const [command, setCommand] = useState(initial);
  useHeldText(command.trim() !== '');
  const parsed = useMemo(() => (command.trim() ? parseCommand(command) : undefined), [command]);
  const objects = parsed?.objects;
  const selected = useSelectedObject();
  const fillable =
    selected &&
    !selected.readOnlyReason &&
    workloadKindOf(selected.value) &&
    !domainOf(selected.value) &&
    selected;
  const finish = (action: (made: JsonObject[]) => void) => () => {
    onClose();
    if (objects) action(objects);
  };
  return (
    <Dialog
      title="From a kubectl command"
      description="Paste kubectl run, or kubectl create deployment, job or cronjob."
      onClose={onClose}
      actions={
        <>
          {fillable && (
            <Button disabled={!objects} onClick={finish((made) => fill(fillable, made))}>
              Fill the selected object
            </Button>
          )}
          <Button variant="primary" disabled={!objects} onClick={finish(addObjects)}>
            Add as a new object
          </Button>
        </>
      }
    >
      <div className={styles.stack}>
        <TextInput
          aria-label="kubectl command"
          placeholder="kubectl run web --image=nginx:1.27 --port=80"
          lines
          code
          value={command}
          onChange={setCommand}
        />
        <div className={styles.stack} aria-live="polite">
          {parsed?.error && <Callout tone="error">{parsed.error}</Callout>}
          {parsed?.notes?.map((note) => (
            <Callout key={note} tone="advice">
              {note}
            </Callout>
          ))}
        </div>
        {objects && (
          <pre className={styles.preview}>
            {objects.map((object) => stringify(object)).join('---\n')}
          </pre>
        )}
      </div>
    </Dialog>
  );
}
