import { Callout } from './Callout.tsx';

/** Why a dialog's input will not do. It is there while empty, so that a reason is announced. */
export function Refusal({ reason }: { reason: string | undefined }) {
  return (
    <div role="alert" hidden={!reason}>
      <Callout tone="error">{reason}</Callout>
    </div>
  );
}
