import { useState } from 'react';
import { CATALOGUE_KINDS } from '../../core/catalogue/schemas.ts';
import type { KindId } from '../../core/schema/table.ts';
import { useSchema } from '../../forms/binding/use-schema.ts';
import { Dialog } from '../../ui/dialogs/Dialog.tsx';
import { TextInput } from '../../ui/controls/TextInput.tsx';
import styles from './add.module.css';
import { addKind } from './add-kind.ts';

export default function KindDialog({ onClose }: { onClose: () => void }) {
  const [query, setQuery] = useState('');
  // Most clusters have few of the catalogue's kinds, so those wait for a search.
  const kinds = [...useSchema().kinds(), ...(query.trim() ? CATALOGUE_KINDS : [])]
    .filter(({ apiVersion, kind }) =>
      `${kind} ${apiVersion}`.toLowerCase().includes(query.trim().toLowerCase()),
    )
    .sort((a, b) => (query ? a.kind.length - b.kind.length : a.kind.localeCompare(b.kind)));

  function choose(id: KindId | undefined) {
    if (!id) return;
    onClose();
    addKind(id);
  }

  return (
    <Dialog title="Add an object" onClose={onClose}>
      <form
        className={styles.stack}
        onSubmit={(event) => {
          event.preventDefault();
          choose(kinds[0]);
        }}
      >
        <TextInput
          aria-label="Find a kind"
          placeholder="Find a kind"
          value={query}
          onChange={setQuery}
        />
        <div className={styles.kinds}>
          {kinds.map((id) => (
            <button key={`${id.apiVersion} ${id.kind}`} type="button" onClick={() => choose(id)}>
              {id.kind} <small>{id.apiVersion}</small>
            </button>
          ))}
          {kinds.length === 0 && (
            <p>No known kind has that name. Write a custom resource in the editor.</p>
          )}
        </div>
      </form>
    </Dialog>
  );
}
