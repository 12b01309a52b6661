// What the class sees on the wall. It names no pupil, and has only what the server has let the class hear.
import { ArrowRight } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef } from "react";
import { Link } from "wouter";

import { fold, type Trial } from "../case/fold";
import { Announcer } from "../court/Announcer";
import { Ballots } from "../court/Ballots";
import { Bench } from "../court/Bench";
import { Board } from "../court/Board";
import { Investigation, Proceeding } from "../court/Proceeding";
import { Exhibits } from "../evidence/Exhibits";
import { prefersStillness, useAction } from "../lib/hooks";
import { Debrief } from "../report/Debrief";
import { VerdictCard } from "../report/VerdictCard";
import { Message } from "../sets/Message";
import { Confirm } from "../ui/Confirm";
import { Failure } from "../ui/Failure";
import { outcomeOf } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { classApi, type Lesson, type PacedTrial, type Register, useHeard } from "./api";
import { Chooser } from "./Chooser";
import { Invitation } from "./Invitation";
import { Answer, Tallies } from "./Tallies";

type Props = Lesson & { register: Register };
type Running = Props & { trial: PacedTrial };

function answered({ stage, guessed, predicted }: PacedTrial): number {
  return stage === "guessing" ? guessed : predicted;
}

/** The call for answers. It counts them, and does not say which way they go. */
function Poll({ trial }: { trial: PacedTrial }): ReactNode {
  const words = useWords().classes.trial;

  return (
    <section className="card pause stack class-poll">
      <h2>{trial.stage === "guessing" ? words.askGuess : words.askPrediction}</h2>
      <p className="muted">{words.onPhones}</p>
      <p role="status" className="class-count">
        {words.answered(answered(trial), trial.pupils)}
      </p>
      <progress aria-hidden="true" value={answered(trial)} max={trial.pupils || 1} />
    </section>
  );
}

function Lectern({ group, trial, setTrial }: Running): ReactNode {
  const { classes } = useWords();
  const words = classes.trial;
  const { id, stage, step, hearing_steps: steps } = trial;
  const action = useAction();
  const forward = useRef<HTMLButtonElement>(null);
  const advance = (step: number): Promise<unknown> => classApi.advance(group.id, id, step).then(setTrial);
  const go = (step: number): void => action.run(() => advance(step));
  const end = (): Promise<unknown> => classApi.end(group.id, id).then(() => setTrial({ trial: null }));
  // Many presenters' remotes send this key.
  useEffect(() => {
    function onKey({ key, repeat }: KeyboardEvent): void {
      if (key === "ArrowRight" && !repeat && !document.querySelector("dialog[open]"))
        forward.current?.click();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  const isOver = stage === "revealed";
  // One click too many would otherwise close the answers for good.
  const isEarly = (stage === "guessing" || stage === "predicting") && answered(trial) * 2 < trial.pupils;
  return (
    <div className="controls wood class-lectern">
      <Failure error={action.error} />
      <p>{stage === "hearing" ? words.step(step, steps) : words.stages[stage]}</p>
      <Link href={`/classes/${group.id}`} className="link quiet">
        {classes.toDesk}
      </Link>
      {!isOver && (
        <Confirm label={words.abandon} className="link quiet" work={end}>
          <p>{words.abandonWarning}</p>
        </Confirm>
      )}
      {stage === "hearing" && step < steps && (
        <button type="button" className="link" onClick={() => go(steps + 1)}>
          {words.skip}
        </button>
      )}
      {isEarly ? (
        <Confirm label={words.next[stage]} work={() => advance(step + 1)}>
          <p>{words.fewAnswers}</p>
        </Confirm>
      ) : (
        <button
          type="button"
          className="button primary"
          ref={isOver ? undefined : forward}
          aria-busy={action.busy}
          onClick={() => (isOver ? action.run(end) : go(step + 1))}
        >
          {step === steps ? words.callPredictions : words.next[stage]}
          <ArrowRight />
        </button>
      )}
    </div>
  );
}

function Floor({ trial, heard }: { trial: PacedTrial; heard: Trial }): ReactNode {
  const { court } = useWords();
  const { stage, outcome } = trial;
  const floor = useRef<HTMLElement>(null);
  const told = heard.entries.length + (heard.report ? 1 : 0);
  useEffect(() => {
    const behavior = prefersStillness() ? "instant" : "smooth";
    const newest =
      stage === "hearing" ? [...(floor.current?.querySelectorAll(".speech") ?? [])].at(-1) : undefined;
    if (newest) newest.scrollIntoView({ behavior, block: "center" });
    else scrollTo({ top: 0, behavior });
  }, [stage, told]);
  // What the class is asked or told comes first, and the hearing stays below it to look back on.
  return (
    <section className="floor stack" ref={floor} aria-label={court.proceedings}>
      {stage === "predicting" && <Poll trial={trial} />}
      <Answer trial={trial} verdict={heard.report?.verdict} />
      {stage !== "predicting" && <Tallies trial={trial} />}
      {outcome?.debrief && <Debrief own={false} debrief={outcome.debrief} />}
      {heard.report && (
        <>
          <VerdictCard report={heard.report} own={false} uncalibrated={!outcome?.is_calibrated} />
          {heard.voters.length > 0 && <Ballots {...heard} ballots={heard.report.ballots} />}
        </>
      )}
      <Investigation trial={heard} />
      {heard.entries.map((entry) => (
        <Proceeding key={entry.at} entry={entry} trial={heard} own={false} words={Infinity} />
      ))}
    </section>
  );
}

function Court(props: Running): ReactNode {
  const { group, trial, register } = props;
  const { classes, court, shell } = useWords();
  const { data: events, error } = useHeard(group.id, trial);
  const heard = useMemo(() => fold(events ?? []).trials[0], [events]);
  const speech = trial.stage === "hearing" ? events?.findLast((event) => event.type === "argued") : undefined;
  return (
    <Exhibits exhibits={heard?.exhibits ?? []} sealed={!heard?.report}>
      {heard ? (
        <>
          <Bench
            trial={heard}
            stage={{ guessing: 0, hearing: undefined, predicting: 2, tallied: 3, revealed: 4 }[trial.stage]}
            heading={court.onTrial}
            names={Object.fromEntries(heard.transcript.map(({ side, speaker }) => [side, speaker]))}
            speaking={speech?.argument.side}
            outcome={heard.report && !trial.outcome?.is_curated ? outcomeOf(heard.report) : undefined}
          />
          <div className="page courtroom">
            <Floor trial={trial} heard={heard} />
            <div className="gallery stack">
              <Board trial={heard} cited={speech?.argument.cites} />
              {!heard.report && <p className="small muted centred">{classes.trial.jurySilent}</p>}
              {register.is_open && (
                <p className="small muted centred">
                  {classes.invite.code}: <strong>{register.code}</strong>
                </p>
              )}
            </div>
          </div>
        </>
      ) : (
        <>
          <div className="bench wood panelled class-charge">
            <p className="label">{court.onTrial}</p>
            <h1 lang={trial.language} dir="auto" data-long={trial.claim.length > 140}>
              {trial.claim}
            </h1>
          </div>
          <div className="page class-lobby">
            <div className="stack">
              <Message trial={trial} />
              {trial.stage === "guessing" ? <Poll trial={trial} /> : <progress aria-label={shell.loading} />}
            </div>
            {register.is_open && (
              <div className="card">
                <Invitation id={group.id} register={register} />
              </div>
            )}
            <Failure error={error} />
          </div>
        </>
      )}
      <Announcer event={speech} />
      <Lectern {...props} />
    </Exhibits>
  );
}

export function Projector(props: Props): ReactNode {
  const { group, register, trial } = props;
  const { classes } = useWords();
  useEffect(() => {
    scrollTo(0, 0);
  }, [trial?.id]);
  return (
    <div className="class-projector">
      {trial ? (
        <Court key={trial.id} {...props} trial={trial} />
      ) : (
        <div className="page stack loose">
          <header className="row spread">
            <h1 dir="auto">{group.name}</h1>
            <Link href={`/classes/${group.id}`} className="button">
              {classes.toDesk}
            </Link>
          </header>
          <div className="class-lobby">
            <section className="card stack">
              <h2>{classes.invite.title}</h2>
              <Invitation id={group.id} register={register} />
              <p role="status" className="class-count">
                {classes.pupilCount(register.pupils.length)}
              </p>
            </section>
            <Chooser {...props} />
          </div>
        </div>
      )}
    </div>
  );
}
