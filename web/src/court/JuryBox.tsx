import { UserRound } from "lucide-react";
import type { ReactNode } from "react";

import { standing, type Trial } from "../case/fold";
import { useWords } from "../words";

function Juror({ name, trial }: { name: string; trial: Trial }): ReactNode {
  const { court } = useWords();
  const lean = standing(trial, name);
  const side =
    lean === undefined || (lean >= 40 && lean < 60) ? "neither" : lean < 40 ? "prosecution" : "defence";
  const voted = trial.ballots.some((ballot) => ballot.juror === name);
  const absent = trial.absences.some((absence) => absence.juror === name);
  const [before, after] = [...(trial.leans.get(name)?.values() ?? [])].slice(-2);
  const shift = voted || before === undefined || after === undefined ? 0 : after - before;
  const silent = absent ? court.absent : trial.report ? court.didNotSit : court.listening;
  return (
    <li data-side={side}>
      <span className="juror-name">
        {name}
        {shift !== 0 && (
          <span key={after} className="juror-shift enter" data-side={shift < 0 ? "prosecution" : "defence"}>
            {" "}
            {shift < 0 ? "−" : "+"}
            {Math.abs(shift)}
          </span>
        )}
      </span>
      <span className="juror-lean">
        {lean === undefined || absent ? silent : `${voted ? court.voted : court.leans[side]} · ${lean}`}
      </span>
      <span className="lean-track" aria-hidden="true">
        <span className="lean-marker" style={{ left: `${lean ?? 50}%` }}>
          <UserRound />
        </span>
      </span>
    </li>
  );
}

/** The jurors, each sliding between false and true as the arguments land. */
export function JuryBox({ trial }: { trial: Trial }): ReactNode {
  const { court, verdict } = useWords();
  return (
    <section className="jury card">
      <h2 className="label">{court.jury}</h2>
      <ul>
        {[...new Set([...trial.jurors, ...trial.voters])].map((name) => (
          <Juror key={name} name={name} trial={trial} />
        ))}
      </ul>
      <p className="row spread small muted">
        <span>0 · {verdict.outcomes.false}</span>
        <span>{verdict.outcomes.true} · 100</span>
      </p>
    </section>
  );
}
