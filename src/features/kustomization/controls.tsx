import { ArrowUpRight } from 'lucide-react';
import { stringOf } from '../../core/base/json.ts';
import { kustomizationsOf } from '../../core/kustomize/compose/settings-file.ts';
import { joinPath } from '../../core/render/paths.ts';
import type { FieldRef } from '../../forms/binding/field-ref.ts';
import { TextField, type TextFieldProps } from '../../forms/controls/fields.tsx';
import { ListEditor } from '../../forms/controls/ListEditor.tsx';
import { usePicked } from '../../forms/binding/use-field.ts';
import { fileNamed } from '../../persist/workspace.ts';
import { revealFile } from '../../state/reveal.ts';
import { useWorkspace } from '../../state/store.ts';
import { IconButton } from '../../ui/controls/Button.tsx';
import { namesFor, selectedFolder } from './suggestions.ts';

/** Suggests what the kustomization's files and bases have. */
export function NameField(props: TextFieldProps) {
  return <TextField suggestions={namesFor(props.at)} {...props} />;
}

/** A path, with a button that shows what it leads to. */
export function PathField(props: TextFieldProps) {
  const path = usePicked(props.at, (written) => stringOf(written).replace(/^[^=]*=/, ''));
  const file = useWorkspace(({ workspace }) => {
    const name = joinPath(selectedFolder(), path);
    return (
      path && (fileNamed(workspace, name) ?? kustomizationsOf(workspace.files).get(name))?.name
    );
  });
  return (
    <>
      <NameField width="widest" code {...props} />
      <IconButton
        size="small"
        icon={ArrowUpRight}
        label={`Show ${path || 'the file'}`}
        data-beside
        disabled={!file}
        onClick={() => file && revealFile(file, { focus: 'editor' })}
      />
    </>
  );
}

interface PathListProps {
  at: FieldRef;
  noun: string;
  label?: string;
  hideLabel?: boolean;
}

export function PathList({ at, ...words }: PathListProps) {
  return (
    <ListEditor at={at.as<string[]>()} add={[{ value: '' }]} ordered {...words}>
      {(item) => <PathField at={item} hideLabel placeholder="path" />}
    </ListEditor>
  );
}
