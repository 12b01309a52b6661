import { useEffect, useRef } from "react";

import { api } from "../api";
import { serverNow } from "../api/client";

/** A reader who has not moved on for this long has left. */
const LONGEST_STILL_MS = 20 * 60_000;

/**
 * The court runs ahead of its telling, so a pause could pass before the reader has reached it. This asks for more time
 * shortly before the deadline, for as long as the reader makes `progress`.
 */
export function usePatience(
  caseId: string | undefined,
  deadline: string | undefined,
  progress: unknown,
): void {
  const moved = useRef(0);
  useEffect(() => {
    moved.current = Date.now();
  }, [progress]);
  useEffect(() => {
    if (!caseId || !deadline) return;
    const timer = setTimeout(
      () => {
        // A refusal means that the pause is over, which the stream will tell.
        if (Date.now() - moved.current < LONGEST_STILL_MS) api.extend(caseId).catch(() => undefined);
      },
      (Date.parse(deadline) - serverNow()) * 0.6,
    );
    return () => clearTimeout(timer);
  }, [caseId, deadline]);
}
