import { Component, type ReactNode } from "react";

import { Pending } from "../ui/States";

/** Shows a way out where a page could not be drawn, in place of a blank window. */
export class Boundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? <Pending error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
