import { type RefObject, useEffect, useRef } from "react";

import { prefersStillness } from "../lib/hooks";

/** The height at the foot of the window that the controls cover. */
const FOOT = 96;
/** The height at its head that is kept clear. */
const HEAD = 72;

/** A browser holds what is in sight in place as the page grows, which would carry a follower past the end of the list. */
function letBrowserAnchor(isAllowed: boolean): void {
  document.documentElement.style.overflowAnchor = isAllowed ? "" : "none";
}

/** How far to scroll to have an item at the foot of the window. One that is too tall is shown from its top. */
function distanceTo({ top, bottom }: DOMRect): number {
  return Math.min(bottom - innerHeight + FOOT, top - HEAD);
}

function glide(distance: number): void {
  if (document.querySelector("dialog[open]")) return;
  scrollTo({ top: scrollY + distance, behavior: prefersStillness() ? "instant" : "smooth" });
}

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
      letBrowserAnchor(!following.current);
    }
    addEventListener("scroll", onScroll, { passive: true });
    return () => {
      removeEventListener("scroll", onScroll);
      letBrowserAnchor(true);
    };
  }, []);

  useEffect(() => {
    following.current = true;
    before.current = scrollY;
    letBrowserAnchor(false);
    const newest = list.current?.lastElementChild?.getBoundingClientRect();
    if (newest && newest.top < 0) glide(distanceTo(newest));
  }, [scene]);

  useEffect(() => {
    const newest = list.current?.lastElementChild?.getBoundingClientRect();
    if (newest && following.current && distanceTo(newest) > 0) glide(distanceTo(newest));
  }, [progress, scene]);

  return list;
}
