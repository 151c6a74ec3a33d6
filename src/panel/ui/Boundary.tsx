import { Component, Suspense, type ReactNode } from 'react';
import { messageOf } from '../../extension/rpc';

interface Props {
  fallback(problem: string, retry: () => void): ReactNode;
  children: ReactNode;
}

/** Keeps a part that is still loading, or has failed, from taking the rest of the panel with it. */
export class Boundary extends Component<Props, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: messageOf(error) };
  }

  override render(): ReactNode {
    const { problem } = this.state;
    if (problem === undefined) return <Suspense>{this.props.children}</Suspense>;
    return this.props.fallback(problem, () => this.setState({ problem: undefined }));
  }
}
