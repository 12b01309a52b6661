// Small signs of how far somebody has come, and how they did.
import "./sets.css";

import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import type { Prediction } from "../api/types";
import { useWords } from "../words";
import type { Guess, SetSummary } from "./api";

export const outcomeOfGuess = (guess: Guess): "true" | "false" => (guess === "real" ? "true" : "false");

/** A call, and whether it was right if that is known. */
export function Call({ call, answer }: { call: Prediction; answer: Guess | null }): ReactNode {
  const { court, sets } = useWords();
  const isRight = call.verdict === answer;
  return (
    <span className="set-call">
      {court.call.guesses[call.verdict]} · {court.call.sureness[call.confidence]}{" "}
      {answer && (
        <strong className="with-icon" data-outcome={isRight}>
          {isRight ? <CircleCheck /> : <CircleX />}
          {isRight ? sets.right : sets.wrong}
        </strong>
      )}
    </span>
  );
}

export function Progress({ set }: { set: SetSummary }): ReactNode {
  const { sets } = useWords();
  const { cases, played, right, status } = set;
  if (status !== "open") return <p className="small muted">{sets.statuses[status]}</p>;
  return (
    <div className="set-progress">
      <span className="bar">
        <span style={{ width: `${(100 * played) / (cases || 1)}%` }} />
      </span>
      <p className="row spread small muted">
        <span>{played > 0 ? sets.progress(played, cases, right) : sets.count(cases)}</span>
        {set.is_model_labelled && <span className="tag">{sets.modelLabelled}</span>}
      </p>
    </div>
  );
}

/** Sets as cards, each of which is one link. */
export function SetCards({ list, base = "/sets" }: { list: SetSummary[]; base?: string }): ReactNode {
  const { sets } = useWords();
  return (
    <ul className="set-cards">
      {list.map((set) => (
        <li key={set.id} className="card set-card">
          {base !== "/sets" && <p className="label">{sets.kinds[set.kind]}</p>}
          <h3 dir="auto">
            <Link href={`${base}/${set.id}`}>{set.title}</Link>
          </h3>
          {set.description && set.kind !== "friend" && (
            <p className="small muted" dir="auto">
              {set.description}
            </p>
          )}
          <Progress set={set} />
        </li>
      ))}
    </ul>
  );
}
