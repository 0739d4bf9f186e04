// What choosing each part of the picture means.
import type { Thing } from '../../core/map/graph.ts';
import type { Note } from '../../core/map/notes.ts';
import type { Picture } from '../../core/map/picture.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { chipStop } from './shapes.tsx';

export interface Stop {
  /** The fold that it opens or closes. */
  toggles?: { key: string; opens: boolean };
  id?: ObjectId;
  /** It is a link, or stands for one, and leads to its field. */
  link?: Note & { title: string };
}

const ofThing = ({ id, kind, name, note }: Thing): Stop => ({
  id,
  link: note && { ...note, title: `${kind} ${name}${id ? '' : ' is not in these files'}` },
});

export function stopsIn({ frames, boxes, lines }: Picture): Map<string, Stop> {
  const stops = new Map<string, Stop>();
  for (const { key } of frames) stops.set(key, { toggles: { key, opens: false } });
  for (const line of lines) stops.set(line.key, { link: line });
  for (const box of boxes) {
    stops.set(box.key, box.folded ? { toggles: { key: box.key, opens: true } } : ofThing(box));
    for (const chip of box.chips) {
      const toggles = chip.group && { key: chip.key, opens: !chip.group.isOpen };
      stops.set(chipStop(box, chip), toggles ? { toggles } : ofThing(chip));
    }
  }
  return stops;
}
