import { useRef } from 'react';

export const FIRST_CONTROL = ':is(input, select, textarea):enabled';

/** Focuses a control, so that typing replaces what it holds. */
export function enter(control: HTMLElement | null | undefined): void {
  control?.focus();
  if (control instanceof HTMLInputElement) control.select();
}

/** Moves the keyboard to something inside a container, once an edit has rendered it. */
export function useFocusWithin(scope: 'self' | 'parent' = 'self') {
  const container = useRef<HTMLDivElement>(null);
  function focus(...selectors: string[]) {
    // A menu that closes takes the keyboard back to its button first.
    requestAnimationFrame(() => {
      const root = scope === 'self' ? container.current : container.current?.parentElement;
      const found = selectors.map((one) => root?.querySelector<HTMLElement>(one));
      enter(found.find(Boolean));
    });
  }
  return [container, focus] as const;
}
