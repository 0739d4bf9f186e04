import { Ellipsis, FileQuestion, FoldVertical, UnfoldVertical } from 'lucide-react';
import { type ComponentType, memo, type ReactNode, useLayoutEffect, useMemo, useRef } from 'react';
import { stringAt } from '../../core/base/json.ts';
import { startsWith, type Path } from '../../core/base/path.ts';
import { declarationOf, isWholeFile, type ObjectId, PLAIN } from '../../core/render/object.ts';
import { folderOf } from '../../core/render/paths.ts';
import type { PodTemplateSpec } from '../../core/schema/generated/types.ts';
import { podTemplatePath } from '../../core/schema/pod-template.ts';
import { ENCRYPTED_REASON } from '../../core/yaml/encrypted.ts';
import { StructFields } from '../../forms/controls/Field.tsx';
import { descend, rootRef, type AnyField } from '../../forms/binding/field-ref.ts';
import type { FormPanel, PanelProps } from '../../forms/panel.ts';
import { Section } from '../../forms/controls/Section.tsx';
import { followForm, useForm, useFormData } from '../../forms/binding/store.ts';
import { useSchema } from '../../forms/binding/use-schema.ts';
import { currentTarget, useWorkspace } from '../../state/store.ts';
import { Boundary } from '../../ui/feedback/Boundary.tsx';
import { IconButton } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { lazy } from '../../ui/lazy.tsx';
import { ActionItems, Menu } from '../../ui/menus/Menu.tsx';
import { OBJECT_ACTIONS } from './actions.ts';
import styles from './FormPane.module.css';
import { useObjectShape } from './object-shape.ts';
import { useRevealField } from './reveal-field.ts';

const DestinationBar = lazy(() => import('./DestinationBar.tsx'));
const RenameOffer = lazy(() => import('./RenameOffer.tsx'));

/** By title, how the user last left each panel. It holds from one object to the next. */
const leftOpen = new Map<string, boolean>();

interface FormPaneProps {
  panels: readonly FormPanel[];
  /** Takes the panels' place for a kustomization. */
  FileForm: ComponentType;
  /** Offered where there is no object. */
  adder: ReactNode;
}

export function FormPane({ panels, FileForm, adder }: FormPaneProps) {
  useLayoutEffect(followForm, []);
  const key = useForm((form) => form.key);
  const readOnlyReason = useForm((form) => form.readOnlyReason);
  const hasRenames = useWorkspace(({ formerNames }) => Boolean(formerNames?.length));
  const isPlain = useWorkspace((state) => currentTarget(state) === PLAIN.id);
  const scroller = useRef<HTMLDivElement>(null);
  useRevealField(scroller);
  if (key === undefined) {
    return (
      <EmptyState icon={FileQuestion} title="No object here" actions={adder}>
        Add one with a form, or write it in the editor.
      </EmptyState>
    );
  }
  return (
    <div className={styles.pane}>
      <Header id={key} />
      <Boundary>{!isPlain && <DestinationBar id={key} />}</Boundary>
      <div ref={scroller} className={styles.panels}>
        {isWholeFile(key) ? (
          <Boundary key={key}>
            <FileForm />
          </Boundary>
        ) : (
          <Panels key={key} panels={panels} />
        )}
      </div>
      <div className={styles.footer} aria-live="polite">
        {readOnlyReason === ENCRYPTED_REASON && (
          <Callout tone="unchecked">{readOnlyReason}</Callout>
        )}
        {readOnlyReason && readOnlyReason !== ENCRYPTED_REASON && isPlain && (
          <Callout tone="error">
            The form is read-only until the YAML can be read. {readOnlyReason}
          </Callout>
        )}
        <Boundary>{hasRenames && !readOnlyReason && <RenameOffer />}</Boundary>
      </div>
    </div>
  );
}

function Header({ id }: { id: ObjectId }) {
  const isFile = isWholeFile(id);
  const kind = useForm(({ written }) => stringAt(written, ['kind']));
  const name = useForm(({ written }) => stringAt(written, ['metadata', 'name']));
  const unfolded = useForm((form) => form.unfolding?.open);
  function unfold() {
    leftOpen.clear();
    useForm.setState({ unfolding: { open: !unfolded } });
  }
  return (
    <header className={styles.header}>
      <h2 className="truncate">
        <span>{kind ?? (isFile ? 'Kustomization' : 'Object')}</span>{' '}
        {isFile ? folderOf(declarationOf(id).file) : name}
      </h2>
      <IconButton
        icon={unfolded ? FoldVertical : UnfoldVertical}
        label={unfolded ? 'Collapse all' : 'Expand all'}
        onClick={unfold}
      />
      {!isFile && (
        <Menu trigger={<IconButton icon={Ellipsis} label="Object actions" />}>
          <ActionItems actions={OBJECT_ACTIONS} />
        </Menu>
      )}
    </header>
  );
}

const Panels = memo(function Panels({ panels }: { panels: readonly FormPanel[] }) {
  const shape = useObjectShape();
  const covered = useFormData(({ written }) =>
    panels.map((panel) => panel.covers(written) ?? null),
  );
  const templatePath = useFormData(({ written }) => podTemplatePath(written) ?? null);
  const object = useMemo(() => rootRef(shape), [shape]);
  const templateShape = useSchema().shape('PodTemplateSpec');
  const template = descend(object, templatePath ?? []).as<PodTemplateSpec>(
    templatePath ? templateShape : undefined,
  );
  const everything = covered.flatMap((paths) => paths ?? []);
  // Every object gets Basics, Metadata, and Uses and used by.
  const hasOwnPanel = covered.filter(Boolean).length > 3;
  return (
    <>
      {panels.map((panel, index) => {
        const covers = covered[index];
        return covers && <Panel key={index} {...{ panel, covers, everything, object, template }} />;
      })}
      <Section
        key={String(hasOwnPanel)}
        look="panel"
        title={hasOwnPanel ? 'All fields' : 'Fields'}
        at={object}
        except={everything}
        defaultOpen={!hasOwnPanel}
      >
        <Boundary>
          <StructFields at={object} except={hasOwnPanel ? TYPE : IDENTITY} />
        </Boundary>
      </Section>
    </>
  );
});

/** Typing in these changes which panels there are, so they are only in Metadata, which stays. */
const TYPE = ['apiVersion', 'kind'];
const IDENTITY = [...TYPE, 'metadata'];

interface OnePanelProps extends Omit<PanelProps, 'elsewhere'> {
  panel: FormPanel;
  covers: readonly Path[];
  /** What all the object's panels cover. */
  everything: readonly Path[];
}

function Panel({ panel, covers, everything, ...refs }: OnePanelProps) {
  const inner = everything.filter(
    (path) =>
      covers.some((own) => own.length < path.length && startsWith(path, own)) &&
      !covers.includes(path),
  );
  const elsewhere = ({ path }: AnyField) =>
    inner
      .filter((one) => one.length === path.length + 1 && startsWith(one, path))
      .map((one) => String(one.at(-1)));
  const { title, Component } = panel;
  return (
    <Section
      look="panel"
      title={title}
      covers={covers}
      except={inner}
      summary={<Summary panel={panel} />}
      defaultOpen={leftOpen.get(title) ?? panel.defaultOpen}
      onToggle={(open) => leftOpen.set(title, open)}
    >
      <Boundary>
        <Component {...refs} elsewhere={elsewhere} />
      </Boundary>
    </Section>
  );
}

function Summary({ panel }: { panel: FormPanel }) {
  return useForm(({ written }) => panel.summary?.(written));
}
