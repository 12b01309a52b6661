import { Scale } from "lucide-react";
import type { ReactNode } from "react";

import type { Absence, Ballot } from "../api/types";
import { Citation, Cited } from "../evidence/Cited";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { Seat, Struck } from "./Speech";

function Unsealed({ ballot }: { ballot: Ballot }): ReactNode {
  const { court } = useWords();
  return (
    <li className="ballot paper" data-dissent={!!ballot.dissent}>
      <h3>{ballot.juror}</h3>
      <p className="row spread">
        <VerdictLabel outcome={ballot.verdict} />
        <span className="ballot-score">
          {ballot.score}
          <span className="small muted">/100</span>
        </span>
      </p>
      {ballot.dissent && (
        <p>
          <strong>
            <Cited text={ballot.dissent} />
          </strong>
        </p>
      )}
      {ballot.reasons.map((reason, at) => (
        <p key={at} dir="auto">
          <Cited text={reason} />
        </p>
      ))}
      {ballot.decisive_exhibit && (
        <p>
          {court.decisive} <Citation id={ballot.decisive_exhibit} />
        </p>
      )}
      {ballot.set_aside && <p className="struck">{court.setAside}</p>}
      <Struck faults={ballot.struck} />
      <p className="ballot-seat">
        <Seat {...ballot} />{" "}
        {ballot.seat === "local" && <span className="small muted">· {ballot.model.split("/").at(-1)}</span>}
      </p>
    </li>
  );
}

interface Props {
  /** Those called to vote, whose ballots stay sealed until they are among `ballots`. */
  voters: string[];
  ballots: Ballot[];
  absences: Absence[];
}

export function Ballots({ voters, ballots, absences }: Props): ReactNode {
  const { court } = useWords();
  const dissenting = ballots.filter((ballot) => ballot.dissent);
  const places = voters.map((juror) => {
    const ballot = ballots.find((ballot) => ballot.juror === juror);
    const absence = absences.find((absence) => absence.juror === juror);
    if (ballot) return !ballot.dissent && <Unsealed key={juror} ballot={ballot} />;
    return (
      <li key={`sealed ${juror}`} className="ballot sealed">
        {!absence && (
          <span className="seal">
            <Scale />
          </span>
        )}
        <h3>{juror}</h3>
        <p className="small muted">{absence ? `${court.absent}. ${absence.reason}` : court.sealed}</p>
      </li>
    );
  });
  return (
    <section className="stack">
      <h2 className="act">{court.stages[3]}</h2>
      <ul className="ballots">{places}</ul>
      {dissenting.length > 0 && (
        <>
          <h2 className="act">{court.dissent}</h2>
          <ul className="ballots">
            {dissenting.map((ballot) => (
              <Unsealed key={ballot.juror} ballot={ballot} />
            ))}
          </ul>
        </>
      )}
    </section>
  );
}
