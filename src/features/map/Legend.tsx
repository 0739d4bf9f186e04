import { Globe } from 'lucide-react';
import { memo } from 'react';
import type { Picture } from '../../core/map/picture.ts';
import { SORTS } from './icons.ts';
import styles from './Map.module.css';
import { markOf, MARKS } from './Notes.tsx';

/** Only what the picture has, and does not spell out itself. */
export const Legend = memo(function Legend({ picture }: { picture: Picture }) {
  const { boxes, lines, prefix } = picture;
  const chips = boxes.flatMap((box) => (box.isTray ? [] : box.chips));
  const sorts = new Set<string>(chips.map(({ sort }) => sort).filter((sort) => sort !== 'other'));
  const marks = new Set<string | undefined>(
    [...lines, ...chips.flatMap(({ note }) => note ?? [])].map(markOf),
  );
  const hasGhosts = [...boxes, ...chips].some(({ id, note }) => !id && note);
  return (
    <ul className={styles.legend} aria-label="Legend of the map">
      {lines.some(({ isCall }) => !isCall) && <li data-sample="route">Sends to</li>}
      {lines.some(({ isCall }) => isCall) && <li data-sample="call">Calls</li>}
      {Object.entries(MARKS).map(
        ([mark, { Icon, tone, word }]) =>
          marks.has(mark) && (
            <li key={mark} data-tone={tone}>
              <Icon aria-hidden /> {word}
            </li>
          ),
      )}
      {hasGhosts && <li data-sample="ghost">Not in these files</li>}
      {boxes.some(({ exposure }) => exposure) && (
        <li data-tone="advice">
          <Globe aria-hidden /> Open to the outside
        </li>
      )}
      {Object.entries(SORTS).map(
        ([sort, { Icon, word }]) =>
          sorts.has(sort) && (
            <li key={sort}>
              <Icon aria-hidden /> {word}
            </li>
          ),
      )}
      {prefix && <li>… is {prefix}</li>}
      {boxes.some(({ folded }) => folded) && <li>Choose a stack to open it</li>}
      {lines.some(({ isTangled }) => isTangled) && <li>Select a box to see its links</li>}
    </ul>
  );
});
