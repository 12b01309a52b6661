// A pupil's view of their class, made for a phone.
import { Lock } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { Link, useLocation } from "wouter";

import { useMe } from "../account/me";
import type { Prediction } from "../api/types";
import { fold } from "../case/fold";
import { Proceeding } from "../court/Proceeding";
import { Exhibits } from "../evidence/Exhibits";
import { FirstGuess } from "../game/FirstGuess";
import { Points } from "../game/Points";
import { Debrief } from "../report/Debrief";
import { Call } from "../sets/Marks";
import { Message } from "../sets/Message";
import { Predict } from "../sets/Predict";
import { Confirm } from "../ui/Confirm";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { classApi, type Lesson, type PacedTrial, useHeard } from "./api";
import { Answer, Tallies } from "./Tallies";

interface LockedProps {
  title: string;
  call?: Prediction | null;
  answer?: Prediction["verdict"] | null;
}

function Locked({ title, call, answer = null }: LockedProps): ReactNode {
  if (!call) return null;
  return (
    <p>
      <span className="muted">
        <Lock /> {title}
      </span>{" "}
      <Call call={call} answer={answer} />
    </p>
  );
}

function Transcript({ group, trial }: Pick<Lesson, "group"> & { trial: PacedTrial }): ReactNode {
  const { court, shell } = useWords();
  const { data: events, error } = useHeard(group.id, trial);
  const heard = useMemo(() => fold(events ?? []).trials[0], [events]);
  if (!heard) return error ? <Failure error={error} /> : <progress aria-label={shell.loading} />;
  return (
    <Exhibits exhibits={heard.exhibits} sealed={!heard.report}>
      <section className="stack" aria-label={court.proceedings}>
        {heard.entries.map((entry) => (
          <Proceeding key={entry.at} entry={entry} trial={heard} own={false} words={Infinity} />
        ))}
      </section>
    </Exhibits>
  );
}

function Hearing({ group, trial, setTrial }: Lesson & { trial: PacedTrial }): ReactNode {
  const words = useWords().classes.trial;
  const { id, stage, own, outcome, claim } = trial;
  const [reading, setReading] = useState(false);
  const asked = stage === "guessing" ? !own?.first_guess : stage === "predicting" && !own?.prediction;
  useEffect(() => {
    scrollTo(0, 0);
  }, [stage]);
  return (
    <>
      <p role="status" className="class-cue">
        {asked ? words.yourTurn : words.cues[stage]}
      </p>
      {stage === "guessing" && <Message trial={trial} />}
      {!asked ? (
        <blockquote className="prose charge" lang={trial.language} dir="auto">
          {claim}
        </blockquote>
      ) : stage === "guessing" ? (
        <FirstGuess claim={claim} onGuess={(call) => classApi.guess(group.id, id, call).then(setTrial)} />
      ) : (
        <Predict
          trial={trial}
          text={words.predictText}
          onCall={(call) => classApi.predict(group.id, id, call).then(setTrial)}
        />
      )}
      <Locked title={words.yourGuess} call={own?.first_guess} answer={outcome?.answer} />
      <Locked title={words.yourPrediction} call={own?.prediction} answer={outcome?.answer} />
      {outcome?.award ? (
        <Points award={outcome.award} />
      ) : (
        own?.is_right != null && <p>{words.unscored[own.is_right ? "right" : "wrong"]}</p>
      )}
      <Answer trial={trial} />
      {trial.predictions && <Tallies trial={trial} />}
      {outcome?.debrief && <Debrief own={false} debrief={outcome.debrief} />}
      {stage !== "guessing" && (
        <details className="disclosure" onToggle={(event) => setReading(event.currentTarget.open)}>
          <summary>{words.readAlong}</summary>
          {reading && <Transcript group={group} trial={trial} />}
        </details>
      )}
    </>
  );
}

function Assigned({ group }: Lesson): ReactNode {
  const { classes } = useWords();
  const { person } = useMe();
  const [, navigate] = useLocation();
  const sets = group.sets.filter((set) => set.title);
  return (
    <>
      <section className="card stack">
        <h2>{classes.sets.title}</h2>
        {sets.length === 0 ? (
          <p className="muted">{classes.sets.noneYet}</p>
        ) : (
          <ul className="class-list">
            {sets.map(({ id, title, played, cases }) => (
              <li key={id}>
                <Link href={`/sets/${id}`} className="prose">
                  {title}
                </Link>
                <span className="small muted">{classes.sets.progress(played, cases)}</span>
              </li>
            ))}
          </ul>
        )}
      </section>
      {person?.kind === "member" && (
        <div>
          <Confirm
            label={classes.leave}
            className="link quiet"
            work={() => classApi.remove(group.id, person.id).then(() => navigate("/classes"))}
          >
            <p>{classes.leaveWarning}</p>
          </Confirm>
        </div>
      )}
    </>
  );
}

export function Seat(lesson: Lesson): ReactNode {
  const { group, trial } = lesson;
  const { classes } = useWords();
  return (
    <div className="page narrow stack class-seat">
      <header className="row spread">
        <h1 dir="auto">{group.name}</h1>
        <span className="muted" dir="auto">
          {group.own_name}
        </span>
      </header>
      {trial ? (
        <Hearing key={trial.id} {...lesson} trial={trial} />
      ) : (
        <p role="status" className="class-cue">
          {classes.trial.waiting}
        </p>
      )}
      {/* A teacher may leave the verdict up, and the sets are still to be played. */}
      {(!trial || (trial.outcome && group.sets.length > 0)) && <Assigned {...lesson} />}
    </div>
  );
}
