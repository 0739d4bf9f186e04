import { useState } from 'react';

/** The current row of a list, which stays within it as it shrinks. */
export function useCursor(length: number) {
  const [wanted, moveTo] = useState(0);
  return [Math.min(wanted, length - 1), moveTo] as const;
}
