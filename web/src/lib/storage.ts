// Browser storage may be forbidden, full, or hold what another version wrote. The app works all the same.
import { useCallback, useState } from "react";

type Shelf = "localStorage" | "sessionStorage";

export function recall<T>(shelf: Shelf, key: string, fallback: T): T {
  try {
    const kept: unknown = JSON.parse(window[shelf].getItem(`assize.${key}`) ?? "null");
    const alike = typeof kept === typeof fallback && Array.isArray(kept) === Array.isArray(fallback);
    return kept !== null && alike ? (kept as T) : fallback;
  } catch {
    return fallback;
  }
}

/** What follows the prefix, in each key that has it. */
export function keysAfter(shelf: Shelf, prefix: string): string[] {
  const start = `assize.${prefix}`;
  try {
    return Object.keys(window[shelf]).flatMap((key) =>
      key.startsWith(start) ? key.slice(start.length) : [],
    );
  } catch {
    return [];
  }
}

/** Keeps a value, or removes it if it is undefined. */
export function keep(shelf: Shelf, key: string, value: unknown): void {
  try {
    if (value === undefined) window[shelf].removeItem(`assize.${key}`);
    else window[shelf].setItem(`assize.${key}`, JSON.stringify(value));
  } catch {
    // The value then lasts as long as the page.
  }
}

export function useKept<T>(shelf: Shelf, key: string, fallback: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => recall(shelf, key, fallback));
  const set = useCallback(
    (next: T) => {
      keep(shelf, key, next);
      setValue(next);
    },
    [shelf, key],
  );
  return [value, set];
}
