import { useRef } from 'react';

export const FIRST_CONTROL = ':is(input, select, textarea):enabled';

/** Moves the keyboard to something inside a container, once an edit has rendered it. */
export function useFocusWithin() {
  const container = useRef<HTMLDivElement>(null);
  function focus(...selectors: string[]) {
    // A menu that closes takes the keyboard back to its button first.
    requestAnimationFrame(() => {
      const found = selectors.map((one) => container.current?.querySelector<HTMLElement>(one));
      const element = found.find(Boolean);
      element?.focus();
      if (element instanceof HTMLInputElement) element.select();
    });
  }
  return [container, focus] as const;
}
