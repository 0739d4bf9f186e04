import { Copy, FileCode, FileDiff, Layers, SlidersHorizontal } from 'lucide-react';
import { useMemo } from 'react';
import type { ObjectId } from '../../core/render/object.ts';
import type { Target } from '../../core/render/renderer.ts';
import { copyText } from '../../state/download.ts';
import { useQuery } from '../../state/query.ts';
import { reveal } from '../../state/reveal.ts';
import { useSelectedId } from '../../state/store.ts';
import { useCurrentTarget } from '../../state/targets.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { EmptyState } from '../../ui/EmptyState.tsx';
import styles from '../../ui/Listing.module.css';
import { Listing, type Look } from '../../ui/Listing.tsx';
import type { RenderedSpan } from '../../worker/targets.ts';

/** The folder tells one overlay's `kustomization.yaml` from another's. */
const shortName = (file: string) => file.split('/').slice(-2).join('/');

function lookOf({ file, role, isOwn }: RenderedSpan): Look {
  const [label, meaning] = [`${role} · ${shortName(file)}`, `From ${role} in ${file}`];
  if (isOwn) return { label, meaning: `From ${file}`, icon: FileCode };
  if (/patch/i.test(role)) return { label, meaning, icon: FileDiff, tone: 'accent' };
  if (role === 'values') return { label, meaning, icon: SlidersHorizontal, tone: 'accent' };
  if (role === 'template') return { label, meaning, icon: FileCode, tone: 'unchecked' };
  return { label, meaning, icon: Layers, tone: 'advice' };
}

const noteOn = ({ role }: RenderedSpan) => role;

export default function Rendered() {
  const id = useSelectedId();
  const report = useCurrentTarget();
  return (
    <section aria-label="Rendered object" className={styles.view}>
      {id && report && (
        <Output id={id} target={report.target} hasFailed={report.build === 'failed'} />
      )}
    </section>
  );
}

function Output({ id, target, hasFailed }: { id: ObjectId; target: Target; hasFailed: boolean }) {
  const request = useMemo(() => ({ id, target }), [id, target]);
  const { data, error } = useQuery('rendered', request);
  if (error)
    return (
      <EmptyState icon={Layers} title="This could not be worked out">
        {error}
      </EmptyState>
    );
  if (data?.id !== id) return null;
  if (!data.rendered) {
    return (
      <EmptyState icon={Layers} title="Nothing is rendered from here">
        {hasFailed
          ? 'The target would not build. Problems says why.'
          : 'Select an object in the outline.'}
      </EmptyState>
    );
  }
  const { text, spans, declaredIn, remarks } = data.rendered;
  return (
    <>
      <div className={styles.toolbar}>
        <Button
          variant="ghost"
          size="small"
          icon={Copy}
          // A stand-in for a password must not find its way to a cluster.
          disabled={hasFailed || remarks.length > 0}
          onClick={() => void copyText(text, 'the rendered YAML')}
        >
          Copy
        </Button>
      </div>
      <div className={styles.remarks}>
        {hasFailed && (
          <Callout tone="error">The target would not build. This is as far as it got.</Callout>
        )}
        {remarks.map((message) => (
          <Callout key={message} tone="unchecked">
            {message}
          </Callout>
        ))}
      </div>
      <Listing
        key={id}
        {...{ text, spans, lookOf, noteOn }}
        unmarked={shortName(declaredIn)}
        onJump={({ path, file }) => reveal({ id, path, file, focus: 'editor' }, 'rendered')}
      />
    </>
  );
}
