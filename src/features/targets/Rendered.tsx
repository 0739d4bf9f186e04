import { CirclePlus, Copy, FileCode, FileDiff, Layers, SlidersHorizontal } from 'lucide-react';
import { useMemo } from 'react';
import { count } from '../../core/base/wording.ts';
import { declarationOf, isWholeFile, type ObjectId } from '../../core/render/object.ts';
import { copyText } from '../../state/download.ts';
import { createViewStore } from '../../state/layout.ts';
import { useQuery } from '../../state/query.ts';
import { reveal } from '../../state/reveal.ts';
import { useSelectedId } from '../../state/store.ts';
import { useCurrentTarget } from '../../state/targets.ts';
import { Button } from '../../ui/controls/Button.tsx';
import { Callout } from '../../ui/feedback/Callout.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import styles from '../../ui/lists/Listing.module.css';
import { Listing, type Look } from '../../ui/lists/Listing.tsx';
import { Segments } from '../../ui/controls/Segments.tsx';
import type { TargetReport } from '../../worker/report.ts';
import type { RenderedSpan } from '../../worker/targets.ts';

/** The folder tells one overlay's `kustomization.yaml` from another's. */
const shortName = (file: string) => file.split('/').slice(-2).join('/');

function lookOf({ file, role, isOwn }: RenderedSpan): Look {
  const [label, meaning] = [`${role} · ${shortName(file)}`, `From ${role} in ${file}`];
  if (isOwn) return { label, meaning: `From ${file}`, icon: FileCode };
  if (/patch/i.test(role)) return { label, meaning, icon: FileDiff, tone: 'accent' };
  if (role === 'values') return { label, meaning, icon: SlidersHorizontal, tone: 'accent' };
  if (role === 'defaults') return { label, meaning, icon: CirclePlus, tone: 'advice' };
  if (role === 'template' || role === 'base')
    return { label, meaning, icon: FileCode, tone: 'unchecked' };
  // A kustomization's settings go by their own short names, so that they share a line.
  return { label: role, meaning, icon: Layers, tone: 'advice' };
}

/** A whole target has too many files for a legend. */
const lookOfRole = (span: RenderedSpan): Look => ({ ...lookOf(span), label: span.role });

const noteOn = ({ role }: RenderedSpan) => role;

const SCOPES = ['Object', 'Whole target'] as const;
const useScope = createViewStore<(typeof SCOPES)[number]>('Object');

export default function Rendered() {
  const id = useSelectedId();
  const report = useCurrentTarget();
  return (
    <section aria-label="Rendered output" className={styles.view}>
      {id && report && <Output selected={id} report={report} />}
    </section>
  );
}

function Output({
  selected,
  report: { target, build },
}: {
  selected: ObjectId;
  report: TargetReport;
}) {
  const scope = useScope();
  // A kustomization is no object, and stands for all that it makes.
  const id = scope === 'Object' && !isWholeFile(selected) ? selected : undefined;
  const request = useMemo(() => ({ id, target }), [id, target]);
  const { data: latest, error } = useQuery('rendered', request);
  const data = latest?.subject === (id ?? target.id) ? latest : undefined;
  const { text = '', spans = [], caveats = [], unlisted = 0 } = data ?? {};
  // Neither a stand-in for a password nor half a build may find its way to a cluster.
  const isTrue = build !== 'failed' && caveats.length + unlisted === 0 && (id || build === 'whole');
  return (
    <>
      <div className={styles.toolbar}>
        {!isWholeFile(selected) && (
          <Segments
            label="Show"
            choices={SCOPES}
            value={scope}
            onChange={(next) => useScope.setState(next)}
          />
        )}
        <Button
          variant="ghost"
          size="small"
          icon={Copy}
          disabled={!text || !isTrue}
          onClick={() => void copyText(text, 'the rendered YAML')}
        >
          Copy
        </Button>
      </div>
      <div className={styles.remarks}>
        {build === 'failed' && (
          <Callout tone="error">The target would not build. This is as far as it got.</Callout>
        )}
        {[
          error,
          !id &&
            build === 'partial' &&
            'A part of the target could not be had. Problems says which.',
          unlisted > 0 &&
            `Left out for length: ${count(unlisted, 'object')}, definitions first. Select one to see it.`,
          ...caveats,
        ].map(
          (message) =>
            message && (
              <Callout key={message} tone="unchecked">
                {message}
              </Callout>
            ),
        )}
      </div>
      {data && !text && unlisted === 0 && (
        <EmptyState icon={Layers} title="Nothing is rendered from here" />
      )}
      {text && (
        <Listing
          key={data?.subject}
          {...{ text, spans, noteOn }}
          lookOf={id ? lookOf : lookOfRole}
          unmarked={id ? shortName(declarationOf(id).file) : 'as declared'}
          onJump={(span) =>
            reveal({ id: span.id, path: span.path, file: span.file, focus: 'editor' }, 'rendered')
          }
        />
      )}
    </>
  );
}
