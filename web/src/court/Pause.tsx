// The moments at which the court waits for the person.
import { Hand } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";

import { api } from "../api";
import type { Claim, EventOf, Side } from "../api/types";
import { gameApi } from "../game/api";
import { CallForm } from "../game/CallForm";
import { type Action, useAction, useArrival, useNow } from "../lib/hooks";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";

interface Props {
  caseId: string;
  pause: EventOf<"paused">;
}

type FormProps = Props & { action: Action };

/** With fewer seconds left than this, they are counted down. */
const WARNING = 60;

function InterventionForm({ caseId, action }: FormProps): ReactNode {
  const { turn, sides } = useWords().court;
  const [kind, setKind] = useState<keyof typeof turn.kinds>("question");
  const [to, setTo] = useState<Side | "both">("both");
  const [text, setText] = useState("");
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        action.run(() => api.intervene(caseId, { kind, text, to: to === "both" ? undefined : to }));
      }}
    >
      <div className="options">
        <Choice legend={turn.kind} value={kind} onChange={setKind} options={optionsOf(turn.kinds)} />
        <Choice
          legend={turn.to}
          value={to}
          onChange={setTo}
          options={optionsOf({ both: turn.both, ...sides })}
        />
      </div>
      <label className="field">
        <span className="label">{turn.fields[kind]}</span>
        <textarea
          required
          rows={2}
          dir="auto"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      <div className="row">
        <button className="button primary" aria-busy={action.busy}>
          <Hand />
          {turn.send}
        </button>
        <button
          type="button"
          className="button"
          onClick={() => action.run(() => api.intervene(caseId, { kind: "pass" }))}
        >
          {turn.pass}
        </button>
      </div>
    </form>
  );
}

function FirstGuessForm({ caseId, pause, action }: FormProps): ReactNode {
  return (
    <CallForm
      labels={useWords().game.firstGuess}
      action={action}
      onCall={(guess) => gameApi.guessFirst(caseId, { ...guess, claim_id: pause.claim_id })}
      onSkip={() => gameApi.guessFirst(caseId)}
    />
  );
}

function PredictionForm({ caseId, pause, action }: FormProps): ReactNode {
  return (
    <CallForm
      labels={useWords().court.call}
      action={action}
      onCall={(call) => api.predict(caseId, { ...call, claim_id: pause.claim_id })}
      onSkip={() => api.abstain(caseId)}
    />
  );
}

const FORMS = { first_guess: FirstGuessForm, intervention: InterventionForm, prediction: PredictionForm };

export function Pause({ caseId, pause, claim }: Props & { claim: Claim }): ReactNode {
  const { court, game } = useWords();
  const action = useAction();
  const heading = useArrival<HTMLHeadingElement>();
  const left = Math.max(0, Math.round((Date.parse(pause.deadline) - useNow(1000)) / 1000));
  // The court has been waiting while the reader heard the arguments, so their time starts now.
  // If this fails, the first deadline stands and is counted down.
  useEffect(() => void api.extend(caseId).catch(() => undefined), [caseId]);
  const Form = FORMS[pause.awaiting];
  const prompts = { first_guess: game.firstGuess, intervention: court.turn, prediction: court.call };
  const { title, text } = prompts[pause.awaiting];
  return (
    <section className="card pause stack enter">
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {title}
        </h2>
        <p className="muted">{text}</p>
      </header>
      {pause.awaiting !== "intervention" && (
        <blockquote className="prose charge" lang={claim.language} dir="auto">
          {claim.text}
        </blockquote>
      )}
      <Form caseId={caseId} pause={pause} action={action} />
      <Failure error={action.error} />
      {left < WARNING && (
        <p className="row small">
          <span role="alert">{court.goingOn}</span>
          <span role="timer">{left} s</span>
          <button type="button" className="link" onClick={() => action.run(() => api.extend(caseId))}>
            {court.moreTime}
          </button>
        </p>
      )}
    </section>
  );
}
