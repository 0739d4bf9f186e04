import { type RefObject, useEffect, useLayoutEffect, useState } from 'react';
import type { GroupImperativeHandle } from 'react-resizable-panels';
import { MapView } from '../features/map/MapView.tsx';
import { useLayout } from '../state/layout.ts';

/** In pixels, what the text keeps beside the map. */
const TEXT_WIDTH = 380;

/** The map takes what width the text can spare, or all of it. Widths that the user then chooses stay. */
export default function MapPane({ group }: { group?: RefObject<GroupImperativeHandle | null> }) {
  const [isWide, setWide] = useState(false);
  // Another view is asked for, and must be seen.
  useEffect(() => useLayout.subscribe(() => setWide(false)), []);
  useLayoutEffect(() => {
    const panes = group?.current;
    if (!panes) return undefined;
    const before = panes.getLayout();
    const { left = 0, right: was = 0 } = before;
    const right = isWide ? 0 : Math.min(was, (100 * TEXT_WIDTH) / innerWidth);
    const set = panes.setLayout({ left, middle: 100 - left - right, right });
    return () => {
      if (group.current && panes.getLayout().right === set.right) panes.setLayout(before);
    };
  }, [group, isWide]);
  return <MapView isWide={isWide} onWiden={group && setWide} />;
}
