import type { ReactNode } from "react";

import type { Prediction } from "../api/types";
import { useAction, useArrival } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { CallForm } from "./CallForm";

interface Props {
  claim: string;
  onGuess: (guess: Prediction) => Promise<unknown>;
  onSkip?: () => Promise<unknown>;
}

/** The guess that comes before a recorded trial. */
export function FirstGuess({ claim, onGuess, onSkip }: Props): ReactNode {
  const { firstGuess } = useWords().game;
  const action = useAction();
  const heading = useArrival<HTMLHeadingElement>();
  return (
    <section className="card pause stack enter" aria-label={firstGuess.title}>
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {firstGuess.title}
        </h2>
        <p className="muted">{firstGuess.text}</p>
      </header>
      <blockquote className="prose charge" dir="auto">
        {claim}
      </blockquote>
      <CallForm labels={firstGuess} action={action} onCall={onGuess} onSkip={onSkip} />
      <Failure error={action.error} />
    </section>
  );
}
