import { type RefObject, useEffect, useRef, useState } from "react";

import { serverNow } from "../api/client";

export interface Action {
  /** Does the work, unless some is already under way. */
  run: (work: () => Promise<unknown>) => void;
  busy: boolean;
  error: unknown;
}

/** The state of something that the person asked for. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; error: unknown }>({ busy: false, error: undefined });
  function run(work: () => Promise<unknown>): void {
    if (state.busy) return;
    setState({ busy: true, error: undefined });
    work().then(
      () => setState({ busy: false, error: undefined }),
      (error: unknown) => setState({ busy: false, error }),
    );
  }
  return { ...state, run };
}

/** The server's time, renewed at an interval. */
export function useNow(everyMs: number): number {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(serverNow()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

/** Names the page. A claim is never the name, since a browser's history would show it without its verdict. */
export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Assize`;
  }, [title]);
}

/** A ref whose element takes the focus when it appears, unless a dialog has it. */
export function useArrival<T extends HTMLElement>(): RefObject<T | null> {
  const element = useRef<T>(null);
  useEffect(() => element.current?.focus({ preventScroll: true }), []);
  return element;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
