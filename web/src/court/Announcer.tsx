import type { ReactNode } from "react";

import type { CaseEvent } from "../api/types";
import { useWords, type Words } from "../words";

function told(event: CaseEvent | undefined, { court, verdict }: Words): string | undefined {
  switch (event?.type) {
    case "argued":
      return `${court.sides[event.argument.side]}: ${event.argument.text}`;
    case "advised":
      return `${event.advice.speaker}: ${event.advice.text}`;
    case "admitted":
      return court.admitted(event.exhibits.length);
    case "debate_ended":
      return court.endings[event.reason];
    case "deepened":
      return court.deepened;
    case "ballot":
      return `${event.ballot.juror}: ${verdict.outcomes[event.ballot.verdict]}, ${event.ballot.score}/100`;
    default:
      return undefined;
  }
}

/** Tells a screen reader each step whole, and not word by word. A pause and the verdict take the focus instead. */
export function Announcer({ event }: { event: CaseEvent | undefined }): ReactNode {
  return (
    <p className="offstage" aria-live="polite">
      {told(event, useWords())}
    </p>
  );
}
