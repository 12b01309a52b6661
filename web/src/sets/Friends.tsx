// Making a friend challenge, and comparing calls in one.
import { Hourglass, Lock, Swords } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";

import { ensurePlayer } from "../account/me";
import type { Prediction } from "../api/types";
import { Destination } from "../intake/Box";
import { type Action, useAction } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { useLanguage, useWords } from "../words";
import { type Challenge, type ChallengeRequest, type Guess, sets } from "./api";
import { Call } from "./Marks";
import { pathOf } from "./next";

function useChallenge(): Action & { send: (request: ChallengeRequest) => void } {
  const action = useAction();
  const [language] = useLanguage();
  const [, navigate] = useLocation();
  async function make(request: ChallengeRequest): Promise<void> {
    await ensurePlayer();
    navigate(pathOf((await sets.challenge(request, language)).summary.id));
  }
  return { ...action, send: (request) => action.run(() => make(request)) };
}

export function ChallengeButton({ on }: { on: ChallengeRequest }): ReactNode {
  const { friends } = useWords().sets;
  const { send, busy, error } = useChallenge();
  return (
    <>
      <button type="button" className="button" aria-busy={busy} onClick={() => send(on)}>
        <Swords />
        {friends.challenge}
      </button>
      <Failure error={error} />
    </>
  );
}

/** A challenge on a text of the person's own. */
export function ChallengeForm(): ReactNode {
  const { friends } = useWords().sets;
  const { send, busy, error } = useChallenge();
  const [input, setInput] = useState("");
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        send({ input });
      }}
    >
      <label className="field">
        <span className="label">{friends.field}</span>
        <textarea
          required
          rows={2}
          dir="auto"
          value={input}
          onChange={(event) => setInput(event.target.value)}
        />
      </label>
      <p className="small muted">
        {friends.fieldHint} <Destination libraryOnly={false} />
      </p>
      <div className="row">
        <button className="button primary" aria-busy={busy}>
          <Swords />
          {friends.make}
        </button>
      </div>
      <Failure error={error} />
    </form>
  );
}

interface Props {
  challenge: Challenge;
  /** The case's place in the set. */
  place: number;
  own: Prediction | null;
  answer: Guess | null;
}

/** Everybody's prediction on one case, as far as the server has let them out. */
export function Calls({ challenge, place, own, answer }: Props): ReactNode {
  const { friends } = useWords().sets;
  const state = (isLocked?: boolean): ReactNode => (
    <span className="with-icon muted">
      {isLocked ? <Lock /> : <Hourglass />}
      {isLocked ? friends.sealed : friends.notYet}
    </span>
  );
  return (
    <dl className="set-calls">
      <div>
        <dt>{friends.you}</dt>
        <dd>{own ? <Call call={own} answer={answer} /> : state()}</dd>
      </div>
      {challenge.rivals.map(({ name, calls }, at) => (
        <div key={at}>
          <dt dir="auto">{name ?? friends.nameless(at + 1)}</dt>
          <dd>
            {calls[place]?.prediction ? (
              <Call call={calls[place].prediction} answer={answer} />
            ) : (
              state(calls[place]?.is_locked)
            )}
          </dd>
        </div>
      ))}
    </dl>
  );
}
