import { useLayoutEffect, type ComponentType } from 'react';
import { create } from 'zustand';
import { NotLoaded, NotLoadedNotice, type NotLoadedProps } from './feedback/NotLoaded.tsx';

type Load<Props> = () => Promise<{ default: ComponentType<Props> }>;

interface StandIns<Props> {
  /** Shows until the code arrives. */
  Placeholder?: ComponentType<Props>;
  /** Shows if it does not. */
  Failure?: ComponentType<Props & NotLoadedProps>;
}

/**
 * A component whose code loads when it is first shown. React's own `lazy` suspends, and React then
 * holds the content back for 300 ms however soon the code arrives. Nor does it ever try again.
 */
export function lazy<Props extends object>(
  load: Load<Props>,
  { Placeholder, Failure = NotLoaded }: StandIns<NoInfer<Props>> = {},
): ComponentType<Props> {
  const useLoading = create<{ Component?: ComponentType<Props>; hasFailed?: boolean }>(() => ({}));
  let request: Promise<boolean> | undefined;

  async function attempt(): Promise<boolean> {
    useLoading.setState({ hasFailed: false });
    try {
      useLoading.setState({ Component: (await load()).default });
      return true;
    } catch {
      request = undefined;
      useLoading.setState({ hasFailed: true });
      return false;
    }
  }
  const start = () => (request ??= attempt());

  return function Lazy(props: Props) {
    const { Component, hasFailed } = useLoading();
    useLayoutEffect(() => void start(), []);
    if (Component) return <Component {...props} />;
    return hasFailed ? (
      <Failure {...props} retry={start} />
    ) : (
      Placeholder && <Placeholder {...props} />
    );
  };
}

/** The same for a dialog, which has no place in the page where a failure could show. */
export function lazyDialog<Props extends object>(load: Load<Props>): ComponentType<Props> {
  return lazy(load, { Failure: NotLoadedNotice });
}
