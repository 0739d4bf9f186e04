import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react';
import type { Rect } from '../../core/map/boxes.ts';
import { standaloneSvg } from './export.ts';
import { stopAfter, STOPS } from './keyboard.ts';
import styles from './Map.module.css';
import { createViewport, type Viewport } from './viewport.ts';

export const ZOOM_STEP = 1.25;

export interface CanvasHandle {
  fit: () => void;
  zoomBy: (factor: number) => void;
  toSvg: () => string | undefined;
}

interface CanvasProps {
  ref: Ref<CanvasHandle>;
  bounds: Rect;
  /** Another value for each layout that was made afresh. */
  layout: unknown;
  selected: string | undefined;
  /** With the key of a stop, or none for the background. */
  onChoose: (stop: string | undefined) => void;
  children: ReactNode;
}

/** The surface that the map is drawn on, with its panning, zooming and keys. */
export function Canvas({ ref, bounds, layout, selected, onChoose, children }: CanvasProps) {
  const svg = useRef<SVGSVGElement>(null);
  const viewport = useRef<Viewport>(undefined);
  /** The fold that was opened or closed, which keeps the keyboard through the next layout. */
  const chosen = useRef<string>(undefined);
  const find = (selector: string) => svg.current?.querySelector<SVGElement>(selector);
  const current = () => find('[aria-current]');

  useImperativeHandle(ref, () => ({
    fit: () => viewport.current?.fit(bounds),
    zoomBy: (factor) => viewport.current?.zoomBy(factor),
    toSvg: () => (svg.current ? standaloneSvg(svg.current, bounds) : undefined),
  }));

  const refit = useEffectEvent(() => {
    if (viewport.current?.isMoved()) return;
    viewport.current?.fit(bounds, { legible: true });
    const element = current();
    if (element) viewport.current?.bringIntoView(element);
  });
  useLayoutEffect(() => {
    const element = svg.current;
    if (!element) return undefined;
    viewport.current = createViewport(element);
    // Not for its height, which changes with the legend while the user types.
    let width = 0;
    const observer = new ResizeObserver(() => {
      if (width !== (width = element.clientWidth)) refit();
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const onLayout = useEffectEvent(() => {
    refit();
    const stop = chosen.current;
    chosen.current = undefined;
    // An opened app takes the place of its fold.
    const key = stop && CSS.escape(stop.replace(/^app /, ''));
    const toggled = key ? find(`[data-stop="${key}"]`) : undefined;
    if (toggled) viewport.current?.bringIntoView(toggled.parentElement ?? toggled);
    if (stop) (toggled ?? svg.current)?.focus({ preventScroll: true });
  });
  useLayoutEffect(() => onLayout(), [layout]);

  const follow = useEffectEvent(() => {
    const element = current();
    const isFromHere = svg.current?.contains(document.activeElement);
    if (element && !isFromHere) viewport.current?.bringIntoView(element);
  });
  const shown = useRef(selected);
  useEffect(() => {
    if (shown.current !== (shown.current = selected)) follow();
  }, [selected]);

  function choose({ target, detail }: MouseEvent | KeyboardEvent) {
    // After a fold has opened, a second click would land on whatever is there now.
    if (detail > 1) return;
    const part =
      target instanceof Element && target.closest<SVGElement>(`${STOPS}, [data-stop-of]`);
    const stop = part ? (part.dataset.stop ?? part.dataset.stopOf) : undefined;
    // Panning keeps a press from moving the focus.
    (part && part.dataset.stop ? part : svg.current)?.focus({ preventScroll: true });
    chosen.current = part && part.ariaExpanded ? stop : undefined;
    onChoose(stop);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (!svg.current || !(target instanceof SVGElement) || ctrlKey || metaKey || altKey) return;
    const after = stopAfter(key, target, svg.current);
    const next = after && target === svg.current ? (current() ?? find(STOPS)) : after;
    if (next) {
      next.focus({ preventScroll: true });
      viewport.current?.bringIntoView(next);
    } else if (key === 'Enter' || key === ' ') choose(event);
    else if (key === 'Escape') onChoose(undefined);
    else if (key === '+' || key === '=') viewport.current?.zoomBy(ZOOM_STEP);
    else if (key === '-') viewport.current?.zoomBy(1 / ZOOM_STEP);
    else if (key === '0') viewport.current?.fit(bounds);
    else return;
    event.preventDefault();
  }

  const surface = { role: 'application', tabIndex: 0, onClick: choose, onKeyDown };
  return (
    <svg
      ref={svg}
      className={styles.canvas}
      aria-label="Objects and links. Arrow keys move, and Enter chooses."
      {...surface}
    >
      <g>{children}</g>
    </svg>
  );
}
