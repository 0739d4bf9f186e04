import { CircleAlert } from 'lucide-react';
import { Component, Suspense, type ReactNode } from 'react';
import { messageOf } from '../../core/base/errors.ts';
import { useWorkspace } from '../../state/store.ts';
import { Button } from '../controls/Button.tsx';
import { EmptyState } from './EmptyState.tsx';

interface BoundaryProps {
  /** Shown in place of the usual message. */
  fallback?: (retry: () => void) => ReactNode;
  children: ReactNode;
}

/** Keeps a crash inside one panel, and tries again after the next edit or selection. */
export class Boundary extends Component<BoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};
  #unsubscribe: (() => void) | undefined;

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  readonly #retry = () => this.setState({ failure: undefined });

  override componentDidMount() {
    this.#unsubscribe = useWorkspace.subscribe(() => {
      // A fallback is usable as it is, and would lose the keyboard if it were replaced.
      if (this.state.failure !== undefined && !this.props.fallback) this.#retry();
    });
  }

  override componentWillUnmount() {
    this.#unsubscribe?.();
  }

  override render() {
    if (this.state.failure === undefined) return <Suspense>{this.props.children}</Suspense>;
    return (
      this.props.fallback?.(this.#retry) ?? (
        <EmptyState
          icon={CircleAlert}
          title="This panel stopped working"
          actions={<Button onClick={this.#retry}>Try again</Button>}
        >
          Your text is unharmed. {this.state.failure}
        </EmptyState>
      )
    );
  }
}
