import { useRef, type RefObject } from 'react';
import { idsAlong, pathId } from '../../forms/binding/field-ref.ts';
import { enter, FIRST_CONTROL } from '../../forms/binding/focus.ts';
import { useForm } from '../../forms/binding/store.ts';
import { useReveal, type Reveal } from '../../state/reveal.ts';

/** A panel may still be loading, so the field is waited for until the user does something else. */
const USER_ACTIONS = ['pointerdown', 'keydown', 'wheel'];

function show(element: Element, { focus }: Reveal): void {
  const isField = element.localName !== 'fieldset';
  const mark = isField ? element : (element.firstElementChild ?? element);
  mark.scrollIntoView({ block: 'nearest' });
  mark.animate(
    { offset: 0, background: 'var(--accent-subtle)', boxShadow: '0 0 0 4px var(--accent-subtle)' },
    900,
  );
  if (focus === 'form') enter(element.querySelector<HTMLElement>(`${FIRST_CONTROL}, button`));
}

/** Opens the way to the field that another view points at, and scrolls to it or its nearest parent. */
export function useRevealField(scroller: RefObject<HTMLElement | null>): void {
  const stop = useRef<() => void>(undefined);
  useReveal('form', (request) => {
    stop.current?.();
    const { path } = request;
    const root = scroller.current;
    if (!root || !path?.length) return;
    const find = (id: string) => root.querySelector(`[data-path="${id}"]`);
    const visible = find(pathId(path));
    if (visible) return show(visible, request);

    let shown: Element | undefined;
    function showNearest() {
      const nearest =
        idsAlong(path ?? [])
          .map(find)
          .findLast(Boolean) ?? undefined;
      if (nearest && nearest !== shown) show((shown = nearest), request);
    }
    const observer = new MutationObserver(showNearest);
    observer.observe(root, { childList: true, subtree: true });
    const frame = requestAnimationFrame(showNearest);
    const waiting = new AbortController();
    const giveUp = () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
      waiting.abort();
    };
    for (const action of USER_ACTIONS)
      addEventListener(action, giveUp, { capture: true, signal: waiting.signal });
    stop.current = giveUp;
    useForm.setState({ revealed: { path } });
  });
}
