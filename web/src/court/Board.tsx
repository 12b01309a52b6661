import type { ReactNode } from "react";

import type { Trial } from "../case/fold";
import { ExhibitCard } from "../evidence/ExhibitCard";
import { useWords } from "../words";

/** The exhibits admitted so far, the newest on top. Those that the speaker cites are lit. */
export function Board({ trial, cited = [] }: { trial: Trial; cited?: string[] }): ReactNode {
  const { evidence } = useWords();
  const batches = trial.entries.flatMap((entry) => (entry.type === "admitted" ? [entry.exhibits] : []));
  return (
    <section className="board card">
      <h2 className="label">
        {evidence.board} <span className="count">{trial.exhibits.length}</span>
      </h2>
      {batches.length === 0 ? (
        <p className="board-empty muted">{trial.report ? evidence.nothingAdmitted : evidence.emptyBoard}</p>
      ) : (
        <ul>
          {batches.toReversed().flatMap((exhibits) =>
            exhibits.map((exhibit, at) => (
              <li
                key={exhibit.id}
                data-cited={cited.includes(exhibit.id)}
                style={{ animationDelay: `${Math.min(at, 5) * 180}ms` }}
              >
                <ExhibitCard exhibit={exhibit} />
              </li>
            )),
          )}
        </ul>
      )}
    </section>
  );
}
