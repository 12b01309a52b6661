import type { ReactNode } from "react";

import type { Band } from "../api/types";
import { useWords } from "../words";

const BANDS: Band[] = [
  "confirmed_misinformation",
  "likely_false",
  "uncertain",
  "likely_true",
  "verified_true",
];

/** The score on the scale from false to true, and its band. */
export function Scale({ score, band }: { score: number; band: Band }): ReactNode {
  const { verdict } = useWords();
  const heldBack = (score < 20 && band === "likely_false") || (score >= 80 && band === "likely_true");
  return (
    <div className="scale">
      <div className="scale-track" role="img" aria-label={verdict.score(score)}>
        {BANDS.map((each) => (
          <span key={each} data-band={each} />
        ))}
        <span className="scale-needle" style={{ left: `${score}%` }}>
          {score}
        </span>
      </div>
      <ol className="scale-bands">
        {BANDS.map((each) => (
          <li key={each} data-band={each} aria-current={each === band} aria-hidden={each !== band}>
            {verdict.bands[each]}
          </li>
        ))}
      </ol>
      {heldBack && <p className="small muted">{verdict.outerBand}</p>}
    </div>
  );
}
