import { type RefObject, useEffect, useState } from 'react';
import type { GroupImperativeHandle, Layout } from 'react-resizable-panels';
import { MapView } from '../features/map/MapView.tsx';
import { useHasTargets } from '../state/analysis.ts';
import { useLayout } from '../state/layout.ts';

/** In pixels, what the text keeps beside the map. */
const TEXT_WIDTH = 380;

/** The map takes what width the text can spare, or all of it. Widths that the user then chooses stay. */
export default function MapPane({ group }: { group?: RefObject<GroupImperativeHandle | null> }) {
  const [isWide, setWide] = useState(false);
  // Another view is asked for, and must be seen.
  useEffect(() => useLayout.subscribe(() => setWide(false)), []);
  const hasTargets = useHasTargets();
  useEffect(() => {
    const panes = () => group?.current;
    let widened: { from: Layout; to: Layout } | undefined;
    // The outline takes its own room first.
    const frame = requestAnimationFrame(() => {
      const from = panes()?.getLayout() ?? {};
      const { left = 0, right: was = 0 } = from;
      const right = isWide ? 0 : Math.min(was, (100 * TEXT_WIDTH) / innerWidth);
      const to = panes()?.setLayout({ left, middle: 100 - left - right, right });
      widened = to && { from, to };
    });
    return () => {
      cancelAnimationFrame(frame);
      if (widened && panes()?.getLayout().right === widened.to.right)
        panes()?.setLayout(widened.from);
    };
  }, [group, isWide, hasTargets]);
  return <MapView isWide={isWide} onWiden={group && setWide} />;
}
