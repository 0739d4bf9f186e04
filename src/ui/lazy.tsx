import { useLayoutEffect, type ComponentType } from 'react';
import { create } from 'zustand';

interface Loading<Props> {
  Component?: ComponentType<Props>;
  failure?: { error: unknown };
}

/**
 * A component whose code loads when it is first shown. React's own `lazy` suspends, and React then
 * holds the content back for 300 ms however soon the code arrives.
 */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  Placeholder?: ComponentType,
): ComponentType<Props> {
  const useLoading = create<Loading<Props>>(() => ({}));
  let request: Promise<void> | undefined;

  function start() {
    request ??= load().then(
      (module) => useLoading.setState({ Component: module.default }),
      (error: unknown) => useLoading.setState({ failure: { error } }),
    );
  }

  return function Lazy(props: Props) {
    const { Component, failure } = useLoading();
    useLayoutEffect(start, []);
    if (failure) throw failure.error;
    return Component ? <Component {...props} /> : Placeholder && <Placeholder />;
  };
}
