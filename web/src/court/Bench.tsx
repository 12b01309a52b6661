import { Bird, TreeDeciduous } from "lucide-react";
import type { ReactNode } from "react";

import type { Side } from "../api/types";
import { standing, type Trial } from "../case/fold";
import { Scales } from "../ui/Scales";
import { type Outcome, VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";

export function Crest({ side }: { side: Side }): ReactNode {
  return <span className="crest">{side === "prosecution" ? <Bird /> : <TreeDeciduous />}</span>;
}

/** Where the jury as a whole stands, from 0 (false) to 100 (true). */
export function balance(trial: Trial): number {
  const leans = trial.jurors.flatMap((juror) => standing(trial, juror) ?? []);
  if (trial.report) return trial.report.score ?? 50;
  return leans.length > 0 ? leans.reduce((sum, lean) => sum + lean) / leans.length : 50;
}

function stageOf(trial: Trial): number {
  if (trial.report) return 4;
  if (trial.locked || trial.voters.length > 0) return 3;
  if (trial.pause?.awaiting === "prediction") return 2;
  return trial.round > 0 ? 1 : 0;
}

interface Props {
  trial: Trial;
  heading: string;
  names: Partial<Record<Side, string>>;
  speaking?: Side;
  outcome?: Outcome;
  /** The stage reached, where the events alone do not tell it. */
  stage?: number;
}

/** The head of the courtroom: the claim, the two advocates, the scales and the stage reached. */
export function Bench({
  trial,
  heading,
  names,
  speaking,
  outcome,
  stage = stageOf(trial),
}: Props): ReactNode {
  const { court } = useWords();
  const { text, language } = trial.claim;
  const counsel = (side: Side): ReactNode => (
    <div className="counsel" data-side={side} data-speaking={side === speaking}>
      <Crest side={side} />
      <p>
        <strong>{court.sides[side]}</strong>
        <span className="counsel-name">{names[side]}</span>
        <span className="small muted">{court.pleas[side]}</span>
      </p>
    </div>
  );
  return (
    <div className="bench wood panelled">
      <p className="label">{heading}</p>
      <h1 lang={language} dir="auto" data-long={text.length > 140}>
        {text}
      </h1>
      {outcome && <VerdictLabel stamp outcome={outcome} />}
      <div className="well">
        {counsel("prosecution")}
        <Scales lean={balance(trial)} />
        {counsel("defence")}
      </div>
      <ol className="stages">
        {court.stages.map((name, at) => (
          <li key={name} aria-current={at === stage ? "step" : undefined}>
            <span>{name}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
