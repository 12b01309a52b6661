import type { ReactNode } from "react";

import type { Prediction } from "../api/types";
import { CallForm } from "../game/CallForm";
import { useAction, useArrival } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";

interface Props {
  trial: { claim: string; language: string };
  /** What follows the call. */
  text: string;
  onCall: (call: Prediction) => Promise<unknown>;
}

/** The prediction that follows a recorded debate. */
export function Predict({ trial, text, onCall }: Props): ReactNode {
  const { court } = useWords();
  const action = useAction();
  const heading = useArrival<HTMLHeadingElement>();
  return (
    <section className="card pause stack enter">
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {court.call.title}
        </h2>
        <p className="muted">{text}</p>
      </header>
      <blockquote className="prose charge" lang={trial.language} dir="auto">
        {trial.claim}
      </blockquote>
      <CallForm labels={court.call} action={action} onCall={onCall} />
      <Failure error={action.error} />
    </section>
  );
}
