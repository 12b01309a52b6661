import { Check, X } from "lucide-react";
import type { ReactNode } from "react";

import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import type { PacedTrial, Tally } from "./api";

function Split({ title, tally }: { title: string; tally: Tally }): ReactNode {
  const { court, classes } = useWords();
  const all = tally.real + tally.fake || 1;
  return (
    <div className="class-split" role="group" aria-label={title}>
      <h3 className="label">{title}</h3>
      {(["fake", "real"] as const).map((side) => (
        <p key={side} data-value={side}>
          <span className="with-icon">
            {side === "fake" ? <X /> : <Check />}
            {court.call.guesses[side]}
          </span>
          <span className="small muted">
            {tally[`surely_${side}`] > 0 && classes.trial.sure(tally[`surely_${side}`])}
          </span>
          <strong>{tally[side]}</strong>
          <span className="bar">
            <span style={{ width: `${(100 * tally[side]) / all}%` }} />
          </span>
        </p>
      ))}
    </div>
  );
}

/** How the class called the claim, as far as its calls are closed. */
export function Tallies({ trial: { first_guesses, predictions } }: { trial: PacedTrial }): ReactNode {
  const { trial } = useWords().classes;
  return (
    <section className="card stack class-tallies">
      <h2>{trial.classSays}</h2>
      <div className="options">
        {first_guesses && <Split title={trial.firstGuesses} tally={first_guesses} />}
        {predictions && <Split title={trial.predictions} tally={predictions} />}
      </div>
    </section>
  );
}

/** The answer that the class is scored against. `verdict` is the jury's, which a curator may overrule. */
export function Answer({ trial, verdict }: { trial: PacedTrial; verdict?: string | null }): ReactNode {
  const { classes, sets } = useWords();
  const words = classes.trial;
  const { outcome, first_guesses: before, predictions: after } = trial;
  if (!outcome) return null;
  const { answer, explanation, is_curated } = outcome;
  const label = answer === "real" ? "true" : answer === "fake" ? "false" : "unverifiable";
  return (
    <section className="card stack class-answer" data-outcome={label}>
      <h2>{answer ? (is_curated ? words.answers : words.findings)[answer] : words.neither}</h2>
      {answer && !is_curated && <p className="muted">{words.fallible}</p>}
      {explanation && (
        <p className="prose" dir="auto">
          {explanation}
        </p>
      )}
      {answer && before && after && (
        <p>{words.score(before[answer], trial.guessed, after[answer], trial.predicted)}</p>
      )}
      {is_curated && answer && verdict && verdict !== label && (
        <Notice tone="caution">{words.juryDiffers}</Notice>
      )}
      {outcome.is_model_labelled && <p className="small muted">{sets.answer.givers.model}</p>}
    </section>
  );
}
