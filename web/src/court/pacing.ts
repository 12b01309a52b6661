// The court often finishes in seconds. These rules slow the telling to a pace that a person can follow.
import type { CaseEvent } from "../api/types";

export const WORD_MS = 105;

/** How long an event holds the stage before the next one, in milliseconds at normal speed. */
export function dwell(event: CaseEvent | undefined): number {
  switch (event?.type) {
    case "trial_opened":
      return 1600;
    case "searched":
    case "leaned":
      return 260;
    case "admitted":
      return 900 + 200 * Math.min(event.exhibits.length, 5);
    case "argued":
    case "scored":
    case "intervened":
    case "prediction_locked":
      return 800;
    case "advised":
      return 4000;
    case "debate_ended":
    case "deepened":
    case "juror_absent":
      return 1600;
    case "ballot":
      return 2300;
    case "called":
      return ["vote", "sum_up"].includes(event.tasks[0]?.task ?? "") ? 1700 : 0;
    case "concluded":
      return event.report.status === "decided" ? 1200 : 0;
    default:
      return 0;
  }
}

/** How many events may be shown without the reader's word. A verdict stays until they call the next claim. */
export function reach(events: CaseEvent[], shown: number): number {
  const first = events.findIndex((event) => event.type === "trial_opened");
  const gate = events.findIndex((event, at) => event.type === "trial_opened" && at > first && at >= shown);
  return gate < 0 ? events.length : gate;
}
