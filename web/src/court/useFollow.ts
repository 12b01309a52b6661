import { type RefObject, useEffect, useRef } from "react";

import { prefersStillness } from "../lib/hooks";

/** The height at the foot of the window that the controls cover. */
const FOOT = 96;
/** The height at its head that is kept clear. */
const HEAD = 72;

/**
 * Keeps the last child of a list in sight as `progress` changes. A reader who scrolls away is left in peace until the
 * `scene` changes.
 */
export function useFollow<T extends HTMLElement>(progress: unknown, scene: unknown): RefObject<T | null> {
  const list = useRef<T>(null);
  const following = useRef(true);
  const before = useRef(0);

  useEffect(() => {
    function onScroll(): void {
      const bottom = list.current?.getBoundingClientRect().bottom ?? 0;
      const inSight = bottom > 0 && bottom < innerHeight;
      following.current = inSight || (following.current && bottom > 0 && scrollY >= before.current);
      before.current = scrollY;
    }
    addEventListener("scroll", onScroll, { passive: true });
    return () => removeEventListener("scroll", onScroll);
  }, []);

  useEffect(() => {
    following.current = true;
    before.current = scrollY;
  }, [scene]);

  useEffect(() => {
    const newest = list.current?.lastElementChild?.getBoundingClientRect();
    if (!newest || !following.current || document.querySelector("dialog[open]")) return;
    // An item that is taller than the window is shown from its top.
    const distance = Math.min(newest.bottom - innerHeight + FOOT, newest.top - HEAD);
    if (distance > 0) scrollBy({ top: distance, behavior: prefersStillness() ? "instant" : "smooth" });
  }, [progress, scene]);

  return list;
}
