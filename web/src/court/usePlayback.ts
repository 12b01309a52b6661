import { useEffect, useRef, useState } from "react";

import type { Stream } from "../api/stream";
import type { Side } from "../api/types";
import { prefersStillness } from "../lib/hooks";
import { keep, recall } from "../lib/storage";
import { wordsOf } from "../lib/text";
import { dwell, reach, WORD_MS } from "./pacing";

export type Pace = "normal" | "fast" | "skip";

export interface Playback {
  /** How many events the reader has been shown. */
  shown: number;
  /** How many words of the last one, if it is an argument. */
  words: number;
  pace: Pace;
  setPace: (pace: Pace) => void;
  held: boolean;
  setHeld: (held: boolean) => void;
  /** Calls the next claim, where one is waiting. */
  proceed?: () => void;
}

/** Tells a stream at the reader's pace. With a `bookmark`, a reload goes on from the same place. */
export function usePlayback({ events, drafts }: Stream, bookmark?: string): Playback {
  const [cursor, setCursor] = useState(() => ({
    shown: bookmark ? recall("sessionStorage", bookmark, 0) : 0,
    words: Infinity,
  }));
  const [pace, setPace] = useState<Pace>(() =>
    bookmark ? recall("sessionStorage", `${bookmark}.pace`, "normal") : "normal",
  );
  const [held, setHeld] = useState(false);
  const lastStep = useRef(0);
  /** Sides whose words the reader saw as a language model wrote them. They are not spoken twice. */
  const heard = useRef(new Set<Side>());

  const shown = Math.min(cursor.shown, events.length);
  const [last, next] = [events[shown - 1], events[shown]];
  const limit = reach(events, shown);
  const target = pace === "skip" ? limit : Math.min(shown + 1, limit);
  const words = pace === "skip" ? Infinity : cursor.words;
  const speaking = last?.type === "argued" && words < wordsOf(last.argument.text).length;

  useEffect(() => {
    if (next) return;
    for (const side of ["prosecution", "defence"] as const) {
      if (drafts[side]) heard.current.add(side);
      else heard.current.delete(side);
    }
  }, [drafts, next]);

  useEffect(() => {
    if (held || (!speaking && target === shown)) return;
    const wasHeard = !speaking && next?.type === "argued" && heard.current.has(next.argument.side);
    const full = speaking ? WORD_MS : wasHeard || pace === "skip" ? 0 : dwell(last);
    const timer = setTimeout(
      () => {
        lastStep.current = performance.now();
        if (wasHeard) heard.current.delete(next.argument.side);
        const whole = wasHeard || pace === "skip";
        setCursor(speaking ? { shown, words: words + 1 } : { shown: target, words: whole ? Infinity : 1 });
      },
      full / (pace === "fast" ? 3 : 1) - (performance.now() - lastStep.current),
    );
    return () => clearTimeout(timer);
  }, [held, speaking, shown, target, words, pace, last, next]);

  useEffect(() => {
    if (!bookmark) return;
    keep("sessionStorage", bookmark, cursor.shown);
    keep("sessionStorage", `${bookmark}.pace`, pace);
  }, [bookmark, cursor.shown, pace]);

  return {
    shown,
    // With reduced motion an argument appears whole, and still has its time.
    words: speaking && !prefersStillness() ? words : Infinity,
    pace,
    setPace,
    held,
    setHeld,
    proceed: next && limit === shown ? () => setCursor({ shown: shown + 1, words: Infinity }) : undefined,
  };
}
