import { Check, CircleHelp, Contrast, Minus, Puzzle, TriangleAlert, X } from "lucide-react";
import type { ReactNode } from "react";

import type { ClaimReport, Verdict } from "../api/types";
import { useWords } from "../words";

export type Outcome = Verdict | "not_tried" | "failed";

export const VERDICTS: Verdict[] = ["true", "partly_true", "missing_context", "false", "unverifiable"];

const ICONS = {
  true: Check,
  partly_true: Contrast,
  missing_context: Puzzle,
  false: X,
  unverifiable: CircleHelp,
  not_tried: Minus,
  failed: TriangleAlert,
};

export function outcomeOf(report: ClaimReport): Outcome {
  return report.verdict ?? (report.status === "failed" ? "failed" : "not_tried");
}

/** A verdict as a word, a sign and a colour, so that it never rests on the colour. */
export function VerdictLabel({ outcome, stamp }: { outcome: Outcome; stamp?: boolean }): ReactNode {
  const { verdict } = useWords();
  const Icon = ICONS[outcome] ?? CircleHelp;
  return (
    <span className={stamp ? "stamp" : "verdict-label"} data-outcome={outcome}>
      <Icon strokeWidth={3} />
      {verdict.outcomes[outcome] ?? outcome}
    </span>
  );
}
