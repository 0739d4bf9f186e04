import {
  Download,
  FoldVertical,
  Maximize2,
  Minimize2,
  Scan,
  UnfoldVertical,
  Waypoints,
  X,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { count } from '../../core/base/wording.ts';
import type { Folds } from '../../core/map/fold.ts';
import { download } from '../../state/download.ts';
import { createViewStore } from '../../state/layout.ts';
import { type Reveal, reveal } from '../../state/reveal.ts';
import { currentTarget, useSelectedId, useWorkspace } from '../../state/store.ts';
import { Button, IconButton } from '../../ui/controls/Button.tsx';
import { EmptyState } from '../../ui/feedback/EmptyState.tsx';
import { Canvas, type CanvasHandle, ZOOM_STEP } from './Canvas.tsx';
import { Drawing } from './Drawing.tsx';
import { Legend } from './Legend.tsx';
import styles from './Map.module.css';
import { Answer, PlaceLink } from './Notes.tsx';
import { stopsIn } from './stops.ts';
import { usePicture } from './use-picture.ts';

const useFolds = createViewStore<Folds>({ chosen: {} });

/** Drawing more than this at once would take seconds. */
const MOST_UNFOLDED = 2000;

interface MapViewProps {
  isWide: boolean;
  /** Absent where the map has the screen to itself. */
  onWiden?: (isWide: boolean) => void;
}

export function MapView({ isWide, onWiden }: MapViewProps) {
  const target = useWorkspace(currentTarget);
  const selected = useSelectedId();
  const folds = useFolds();
  const drawn = usePicture(target, folds);
  const { picture, reports, error } = drawn;
  const canvas = useRef<CanvasHandle>(null);
  const [asked, setAsked] = useState<string>();
  const stops = useMemo(() => picture && stopsIn(picture), [picture]);

  if (error || (drawn.target === target && !picture?.boxes[0])) {
    return (
      <EmptyState icon={Waypoints} title={error ? 'The map could not be drawn' : 'Nothing to draw'}>
        {error ?? 'Add or open some objects, and this shows how they fit together.'}
      </EmptyState>
    );
  }
  if (!picture || drawn.target !== target) return <EmptyState icon={Waypoints} title="Drawing…" />;

  function choose(key: string | undefined) {
    const { toggles, link, id } = (key && stops?.get(key)) || {};
    setAsked(link && key);
    if (toggles) useFolds.setState({ chosen: { ...folds.chosen, [toggles.key]: toggles.opens } });
    else if (link) reveal({ id: link.field.id, path: link.field.path }, 'map');
    else if (id) reveal({ id }, 'map');
  }
  function exportSvg() {
    const text = canvas.current?.toSvg();
    if (text) download(`${useWorkspace.getState().name} map.svg`, text);
  }
  const go = (place: Reveal) => reveal({ ...place, focus: 'editor' }, 'map');
  const link = asked === undefined ? undefined : stops?.get(asked)?.link;
  const isFolded = picture.boxes.some(({ folded }) => folded);
  const canUnfold = isFolded && reports.size <= MOST_UNFOLDED;
  const setAll = (allOpen: boolean | undefined) => useFolds.setState({ chosen: {}, allOpen });
  const isChosen = folds.allOpen === true || Object.values(folds.chosen).includes(true);

  return (
    <section aria-label="Map" className={styles.map}>
      <div className={styles.toolbar}>
        <span className="truncate">
          {drawn.isBehind ? 'As it was before the text broke' : count(reports.size, 'object')}
        </span>
        {picture.isUntidy && (
          <Button size="small" onClick={() => useFolds.setState({ ...folds })}>
            Tidy up
          </Button>
        )}
        {canUnfold && (
          <IconButton icon={UnfoldVertical} label="Unfold all" onClick={() => setAll(true)} />
        )}
        {isChosen && (
          <IconButton icon={FoldVertical} label="Fold again" onClick={() => setAll(undefined)} />
        )}
        <IconButton
          icon={ZoomOut}
          label="Zoom out"
          onClick={() => canvas.current?.zoomBy(1 / ZOOM_STEP)}
        />
        <IconButton
          icon={ZoomIn}
          label="Zoom in"
          onClick={() => canvas.current?.zoomBy(ZOOM_STEP)}
        />
        <IconButton icon={Scan} label="Show all of it" onClick={() => canvas.current?.fit()} />
        <IconButton icon={Download} label="Download as SVG" onClick={exportSvg} />
        {onWiden && (
          <IconButton
            icon={isWide ? Minimize2 : Maximize2}
            label={isWide ? 'Show the text again' : 'Widen the map'}
            onClick={() => onWiden(!isWide)}
          />
        )}
      </div>
      <div className={styles.stage}>
        <Canvas
          key={drawn.target}
          ref={canvas}
          bounds={picture.bounds}
          layout={drawn.layout}
          selected={selected}
          onChoose={choose}
        >
          <Drawing picture={picture} reports={reports} selected={selected} asked={link && asked} />
        </Canvas>
        <div aria-live="polite">
          {link && (
            <aside className={styles.asked} aria-label="About this link">
              <div>
                <strong>{link.title}</strong>
                <Answer note={link} go={go} />
                <PlaceLink to={link.field} go={go}>
                  Go to its field in {link.field.label}
                </PlaceLink>
              </div>
              <IconButton size="small" icon={X} label="Close" onClick={() => setAsked(undefined)} />
            </aside>
          )}
        </div>
      </div>
      <Legend picture={picture} />
    </section>
  );
}
