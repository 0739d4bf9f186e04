import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import type { Rect } from '../../core/map/boxes.ts';

const MARGIN = 16;

/** Smaller than this, names cannot be read. */
const LEGIBLE = 0.56;

/** Pans and zooms the first group of an SVG. The wheel scrolls, and zooms with Ctrl or as a pinch. */
export function createViewport(svg: SVGSVGElement) {
  const surface = select(svg);
  let isMoved = false;
  const behaviour = zoom<SVGSVGElement, unknown>()
    .extent(() => [
      [0, 0],
      [svg.clientWidth, svg.clientHeight],
    ])
    .scaleExtent([0.05, 2.5])
    .clickDistance(4)
    .wheelDelta(({ deltaY }: WheelEvent) => -Math.max(-25, Math.min(25, deltaY)) / 100)
    .filter((event: MouseEvent) =>
      event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button,
    )
    .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<SVGSVGElement, unknown>) => {
      svg.querySelector('g')?.setAttribute('transform', transform.toString());
      if (sourceEvent) isMoved = true;
    });
  function panBy(x: number, y: number) {
    const { k } = zoomTransform(svg);
    behaviour.translateBy(surface, x / k, y / k);
  }
  surface
    .call(behaviour)
    .on('dblclick.zoom', null)
    .on(
      'wheel.pan',
      (event: WheelEvent) => {
        if (event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        isMoved = true;
        const step = event.deltaMode ? -20 : -1;
        panBy(step * event.deltaX, step * event.deltaY);
      },
      { passive: false },
    );

  return {
    /** Whether the user has chosen what to look at since it was last fitted. */
    isMoved: () => isMoved,

    /** Shows all of it; or, to stay `legible`, as much as fits from its top left. */
    fit({ x, y, width, height }: Rect, { legible = false } = {}) {
      const [across, down] = [svg.clientWidth - 2 * MARGIN, svg.clientHeight - 2 * MARGIN];
      if (across <= 0 || down <= 0) return;
      const whole = Math.min(across / width, down / height, 1.1);
      const k =
        legible && whole < LEGIBLE ? Math.max(LEGIBLE, Math.min(across / width, 0.8)) : whole;
      const start = (room: number, size: number) => MARGIN + Math.max(room - size * k, 0) / 2;
      const moved = zoomIdentity.translate(
        start(across, width) - x * k,
        start(down, height) - y * k,
      );
      behaviour.transform(surface, moved.scale(k));
      isMoved = false;
    },

    zoomBy(factor: number) {
      behaviour.scaleBy(surface, factor);
      isMoved = true;
    },

    /** Moves no further than it must. */
    bringIntoView(element: Element) {
      const [inner, outer] = [element.getBoundingClientRect(), svg.getBoundingClientRect()];
      const shift = (start: number, end: number) =>
        start < 0 ? MARGIN - start : end > 0 ? -Math.min(end + MARGIN, start) : 0;
      panBy(
        shift(inner.left - outer.left, inner.right - outer.right),
        shift(inner.top - outer.top, inner.bottom - outer.bottom),
      );
    },
  };
}

export type Viewport = ReturnType<typeof createViewport>;
