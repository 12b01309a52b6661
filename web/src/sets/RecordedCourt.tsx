import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";

import { SILENCE } from "../api/stream";
import { fold } from "../case/fold";
import { Alerts } from "../case/Notices";
import { business } from "../case/Progress";
import { Submission } from "../case/Submission";
import { Announcer } from "../court/Announcer";
import { Ballots } from "../court/Ballots";
import { Bench } from "../court/Bench";
import { Board } from "../court/Board";
import { Controls } from "../court/Controls";
import { JuryBox } from "../court/JuryBox";
import { Investigation, Proceeding } from "../court/Proceeding";
import { useFollow } from "../court/useFollow";
import { usePlayback } from "../court/usePlayback";
import { Exhibits } from "../evidence/Exhibits";
import type { WeakSpot } from "../game/api";
import { useArrival } from "../lib/hooks";
import { Debrief } from "../report/Debrief";
import { VerdictCard } from "../report/VerdictCard";
import { Notice } from "../ui/Notice";
import { Interlude } from "../ui/States";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import type { RecordedTrial, Reveal } from "./api";
import { outcomeOfGuess } from "./Marks";

/** What calls are scored against, who says so, and whether the jury found otherwise. */
function AnswerCard({ reveal, language }: { reveal: Reveal; language: string }): ReactNode {
  const { sets, verdict: names } = useWords();
  const { answer, answered_by: giver, verdict, explanation, report_path: report } = reveal;
  const heading = useArrival<HTMLHeadingElement>();
  const outcome = answer ? outcomeOfGuess(answer) : (verdict ?? "unverifiable");
  return (
    <article className="card verdict stack enter" data-outcome={outcome}>
      <h2 ref={heading} tabIndex={-1}>
        <span className="label">{sets.answer.title} </span>
        <VerdictLabel stamp outcome={outcome} />
      </h2>
      {explanation && (
        <p className="prose" lang={language} dir="auto">
          {explanation}
        </p>
      )}
      {!reveal.jury_agrees && verdict && (
        <Notice tone="caution" title={sets.answer.juryDiffers}>
          {sets.answer.juryFound(names.outcomes[verdict])}
        </Notice>
      )}
      <p className="small muted">
        {sets.answer.givers[giver]} {report && <Link href={report}>{sets.answer.toReport}</Link>}
      </p>
    </article>
  );
}

interface Props {
  trial: RecordedTrial;
  /** Under this name, a reload goes on from the same place. */
  bookmark?: string;
  /** What stands above the claim. */
  heading?: string;
  /** Shown when the debate has been told and the prediction is due. */
  call?: ReactNode;
  /** Shown with the answer. */
  after?: ReactNode;
  /** The reader's own, for the debrief. */
  weakSpots?: WeakSpot[];
  /** Takes the place of the pace, once all is told. */
  onward?: ReactNode;
}

/** Tells a recorded trial at the reader's pace, as far as the server has let it out. */
export function RecordedCourt({
  trial: recorded,
  bookmark,
  heading,
  call,
  after,
  weakSpots,
  onward,
}: Props): ReactNode {
  const words = useWords();
  const { court, sets } = words;
  const { events, reveal, stage } = recorded;
  const playback = usePlayback({ ...SILENCE, events }, bookmark);
  const { shown } = playback;
  const state = useMemo(() => fold(events.slice(0, shown)), [events, shown]);
  const whole = useMemo(() => fold(events).trials[0], [events]);
  const isDue = stage === "predict" && shown === events.length && playback.words === Infinity;
  const floor = useFollow<HTMLDivElement>(`${shown} ${isDue}`, `${playback.pace} ${isDue} ${state.closed}`);
  const [trial] = state.trials;
  if (!trial || !whole) return <Interlude busy title={court.business.preparing} />;

  const last = events[shown - 1];
  const speech = last?.type === "argued" && !isDue ? last.argument : undefined;
  const told = state.closed ? reveal : null;
  const outcome = told
    ? told.answer
      ? outcomeOfGuess(told.answer)
      : (told.verdict ?? undefined)
    : undefined;
  const waiting = {
    type: "paused",
    awaiting: "prediction",
    claim_id: "",
    round: null,
    deadline: "",
  } as const;
  const status = told ? court.business.done : isDue ? sets.yourCall : business(state, 0, words);
  return (
    <Exhibits exhibits={whole.exhibits} sealed={!trial.locked}>
      <Bench
        trial={isDue ? { ...trial, pause: waiting } : trial}
        names={Object.fromEntries(whole.transcript.map(({ side, speaker }) => [side, speaker]))}
        speaking={speech?.side}
        outcome={outcome}
        heading={heading ?? sets.recorded}
      />
      <div className="page courtroom">
        <section className="floor stack" aria-label={court.proceedings}>
          <Alerts alerts={state.examined?.alerts} />
          {recorded.message && (
            <Submission
              brief
              text={recorded.message}
              language={recorded.language}
              claims={state.claims}
              flags={state.examined?.flags}
            />
          )}
          <div className="stack" ref={floor}>
            <Investigation trial={trial} />
            {trial.entries.map((entry) => (
              <Proceeding
                key={entry.at}
                entry={entry}
                trial={trial}
                own={entry.type === "prediction_locked"}
                words={entry.at === shown - 1 ? playback.words : Infinity}
              />
            ))}
            {isDue && call}
            {trial.voters.length > 0 && (
              <Ballots {...trial} ballots={trial.report?.ballots ?? trial.ballots} />
            )}
            {told && (
              <div className="stack">
                <AnswerCard reveal={told} language={recorded.language} />
                {after}
              </div>
            )}
          </div>
          {told && trial.report && (
            <>
              <details className="disclosure card">
                <summary>{sets.answer.juryVerdict}</summary>
                <VerdictCard report={trial.report} own={false} uncalibrated={!told.is_calibrated} />
              </details>
              <Debrief own={false} debrief={told.debrief} weakSpots={weakSpots} />
            </>
          )}
        </section>
        <div className="gallery stack">
          <JuryBox trial={trial} />
          <Board trial={trial} cited={speech?.cites} />
        </div>
      </div>
      <Announcer event={last} />
      <Controls
        trial={trial}
        status={speech ? court.hasTheFloor(speech.speaker) : status}
        outcome={outcome}
        busy={!told && !isDue}
        playback={playback}
      >
        {told && onward}
      </Controls>
    </Exhibits>
  );
}
