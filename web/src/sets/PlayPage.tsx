import { ArrowLeft, ArrowRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import useSWR from "swr";
import { Link, useLocation } from "wouter";

import { ensurePlayer, useMe } from "../account/me";
import { ApiError } from "../api/client";
import type { Prediction } from "../api/types";
import { FirstGuess } from "../game/FirstGuess";
import { Points } from "../game/Points";
import { useTitle } from "../lib/hooks";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/States";
import { useLanguage, useWords } from "../words";
import { FRIENDS_MS, type SetPlay, sets, type SetView } from "./api";
import { Calls, ChallengeButton } from "./Friends";
import { Message } from "./Message";
import { nextCase, pathOf } from "./next";
import { Predict } from "./Predict";
import { RecordedCourt } from "./RecordedCourt";

/** The friends' calls on a case that the reader has finished. They arrive as they are locked. */
function Rivals({ known, place }: { known: SetView; place: number }): ReactNode {
  const { friends } = useWords().sets;
  const [language] = useLanguage();
  const { id } = known.summary;
  const { data: set = known } = useSWR(["rivals", id, place], () => sets.view(id, language), {
    refreshInterval: FRIENDS_MS,
  });
  const which = set.cases[place];
  if (!set.challenge || !which) return null;
  return (
    <section className="card stack" aria-label={friends.calls}>
      <h2>{friends.calls}</h2>
      <Calls challenge={set.challenge} place={place} own={which.prediction} answer={which.answer} />
      {set.challenge.rivals.length === 0 && <p className="small muted">{friends.nobodyYet}</p>}
    </section>
  );
}

/** A case as the server last showed it. It is never cached: a call on another case can move it to its next stage. */
function usePlay(id: string, which: string) {
  const [language] = useLanguage();
  const [state, setState] = useState<{ play?: SetPlay; error?: unknown }>({});
  const { person } = useMe();
  const [tries, setTries] = useState(0);
  useEffect(() => {
    let isWanted = true;
    sets.play(id, which, language).then(
      (play) => isWanted && setState({ play }),
      (error: unknown) => isWanted && setState({ error }),
    );
    return () => void (isWanted = false);
  }, [id, which, language, tries]);
  async function lock(kind: "first-guess" | "prediction", call: Prediction): Promise<SetPlay> {
    if (!person) await ensurePlayer();
    return sets.call(id, which, language, kind, call).catch(async (error: unknown) => {
      // Another tab may have locked it, or the reply to an earlier try was lost.
      const now =
        error instanceof ApiError && error.code === "CONFLICT" && (await sets.play(id, which, language));
      if (now && now.trial.stage !== state.play?.trial.stage) return now;
      throw error;
    });
  }
  return { ...state, lock, show: (play: SetPlay) => setState({ play }), retry: () => setTries(tries + 1) };
}

export function PlayPage({ id, which }: { id: string; which: string }): ReactNode {
  const { sets: words } = useWords();
  const { person } = useMe();
  const [, navigate] = useLocation();
  const { play, error, lock, show, retry } = usePlay(id, which);
  useTitle(words.recorded);
  if (!play) return <Pending error={error} retry={retry} gone={words.gone} />;
  const { trial, set, award } = play;
  const place = set.cases.findIndex((each) => each.id === which);
  const heading = words.caseNumber(place + 1, set.cases.length);
  const next = nextCase(set, which);
  const onward = (
    <Link href={pathOf(id, next?.id)} className="button primary">
      {next ? words.next : words.toResults}
      <ArrowRight />
    </Link>
  );

  async function guess(call: Prediction): Promise<void> {
    const after = await lock("first-guess", call);
    // In a weekly set, each first guess leads to the next, and the last to the first trial.
    const isRound = after.trial.stage === "wait" || set.cases.some(({ stage }) => stage === "wait");
    const due = isRound ? nextCase(after.set, which) : undefined;
    if (due && due.id !== which) navigate(pathOf(id, due.id), { replace: true });
    else show(after);
  }

  if (trial.stage === "guess" || trial.stage === "wait")
    return (
      <div className="page narrow stack">
        <header className="stack">
          <Link href={pathOf(id)} className="small with-icon" dir="auto">
            <ArrowLeft />
            {set.cases.length > 1 ? set.summary.title : words.kinds[set.summary.kind]}
          </Link>
          <h1>{heading}</h1>
          {set.summary.earns_reputation && (
            <p className="muted">
              {words.reputation.atStake} {set.summary.kind === "weekly" && words.openingRound}
            </p>
          )}
        </header>
        <Message trial={trial} />
        {trial.stage === "guess" ? (
          <FirstGuess claim={trial.claim} onGuess={guess} />
        ) : (
          <>
            <Notice>{words.waiting}</Notice>
            <div>{onward}</div>
          </>
        )}
      </div>
    );
  const isAlone = ["themed", "class", "community"].includes(set.summary.kind);
  return (
    <RecordedCourt
      key={trial.language}
      trial={trial}
      heading={heading}
      bookmark={`set.${which}.${trial.language}`}
      call={
        <Predict
          trial={trial}
          text={words.predictText}
          onCall={(call) => lock("prediction", call).then(show)}
        />
      }
      onward={onward}
      weakSpots={play.weak_spots}
      after={
        <>
          {award && <Points award={award} />}
          {set.challenge?.has_joined && <Rivals known={set} place={place} />}
          {person?.kind === "guest" && (
            <Notice>
              {words.asGuest}{" "}
              <Link href={`/sign-up?next=${encodeURIComponent(pathOf(id))}`}>{words.keepPoints}</Link>
            </Notice>
          )}
          {isAlone && (
            <div className="row">
              <ChallengeButton on={{ set_id: id, set_case_id: which }} />
            </div>
          )}
        </>
      }
    />
  );
}
