import { LucideProvider } from 'lucide-react';
import { memo } from 'react';
import type { Picture } from '../../core/map/picture.ts';
import type { ObjectId } from '../../core/render/object.ts';
import { toneOf } from '../../ui/feedback/SourceIcon.tsx';
import { gravest } from '../../ui/feedback/tones.ts';
import {
  Arrowheads,
  BoxShape,
  FrameShape,
  ICON,
  LineMark,
  LineShape,
  type Look,
} from './shapes.tsx';
import type { Drawn } from './use-picture.ts';

interface DrawingProps extends Pick<Drawn, 'reports'> {
  picture: Picture;
  selected: ObjectId | undefined;
  /** The key of the edge that is being explained. */
  asked: string | undefined;
}

export const Drawing = memo(function Drawing({ picture, reports, selected, asked }: DrawingProps) {
  function lookOf(id: ObjectId | undefined, held: readonly ObjectId[] = id ? [id] : []): Look {
    const all = held.flatMap((one) => reports.get(one) ?? []);
    const source = gravest(all.map(toneOf));
    const verdict = source && {
      source,
      refusesPods: all.every(({ podsRefused }) => podsRefused),
      isSchemaOnly: !all.some(
        (one) => one.verdict === 'unchecked' && one.uncheckedAs !== 'schemaOnly',
      ),
    };
    return { verdict, isSelected: selected !== undefined && held.includes(selected) };
  }
  const boxes = picture.boxes.map((box) => ({
    box,
    looks: [
      lookOf(box.id, box.folded),
      ...box.chips.map(({ id, group }) => lookOf(id, group?.ids)),
    ],
  }));
  const lit = new Set(boxes.filter(({ looks }) => looks[0]?.isSelected).map(({ box }) => box.key));
  // What calls a workload's Services calls the workload.
  const doors = new Set(
    picture.lines.filter(({ to, isCall }) => !isCall && lit.has(to)).map(({ from }) => from),
  );
  const lines = picture.lines.map((line) => ({
    line,
    isLit: asked
      ? line.key === asked
      : lit.has(line.from) || lit.has(line.to) || doors.has(line.to),
  }));
  return (
    <LucideProvider size={ICON}>
      <Arrowheads />
      {picture.frames.map((frame) => (
        <FrameShape key={frame.key} frame={frame} />
      ))}
      {lines.map((props) => (
        <LineShape key={props.line.key} {...props} />
      ))}
      {boxes.map((props) => (
        <BoxShape key={props.box.key} {...props} />
      ))}
      {lines.map((props) => (
        <LineMark key={props.line.key} {...props} />
      ))}
    </LucideProvider>
  );
});
