import { ArrowRight, FileText } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { Link } from "wouter";

import type { Stream } from "../api/stream";
import { type CaseState, fold, type Trial } from "../case/fold";
import { Alerts, Warnings } from "../case/Notices";
import { business } from "../case/Progress";
import { ProvenanceCard } from "../case/ProvenanceCard";
import { Submission } from "../case/Submission";
import { Announcer } from "../court/Announcer";
import { Ballots } from "../court/Ballots";
import { Bench } from "../court/Bench";
import { Board } from "../court/Board";
import { Controls } from "../court/Controls";
import { JuryBox } from "../court/JuryBox";
import { Pause } from "../court/Pause";
import { Investigation, Proceeding } from "../court/Proceeding";
import { Draft } from "../court/Speech";
import { useFollow } from "../court/useFollow";
import { usePatience } from "../court/usePatience";
import { usePlayback } from "../court/usePlayback";
import { Exhibits } from "../evidence/Exhibits";
import { Winnings } from "../game/Points";
import { Reasoning } from "../report/Reasoning";
import { VerdictCard } from "../report/VerdictCard";
import { Interlude } from "../ui/States";
import { outcomeOf } from "../ui/VerdictLabel";
import { useWords } from "../words";

interface Props {
  stream: Stream;
  /** The case after all of the stream. The courtroom tells it more slowly. */
  latest: CaseState;
  /** For the case's owner, who may read sources and answer pauses. */
  caseId?: string;
  /** A replay starts from the beginning, and labels each claim with its verdict throughout. */
  replay: boolean;
  reportPath: string;
  uncalibrated: boolean;
  /** What follows the last verdict. */
  children?: ReactNode;
}

/** Whether the pause that the reader has reached is still the one at which the court waits. */
function isOpen({ pause: reached }: Trial, now: Trial | undefined): boolean {
  return !!reached && reached.awaiting === now?.pause?.awaiting && reached.round === now.pause.round;
}

export function Courtroom({
  stream,
  latest,
  caseId,
  replay,
  reportPath,
  uncalibrated,
  children,
}: Props): ReactNode {
  const words = useWords();
  const { court } = words;
  const playback = usePlayback(stream, replay ? undefined : `seen.${caseId}`);
  const { shown, proceed } = playback;
  const state = useMemo(() => fold(stream.events.slice(0, shown)), [stream.events, shown]);
  const trial = state.trials.at(-1);
  const now = latest.trials[state.trials.length - 1];
  const pause = trial && caseId && isOpen(trial, now) ? now?.pause : undefined;
  const drafts = shown === stream.events.length ? stream.drafts : {};
  const floor = useFollow<HTMLDivElement>(
    `${shown} ${drafts.prosecution?.length} ${drafts.defence?.length}`,
    `${trial?.claim.id} ${playback.pace} ${pause?.awaiting} ${trial?.report?.status}`,
  );
  usePatience(replay || pause ? undefined : caseId, latest.trials.at(-1)?.pause?.deadline, shown);
  if (!trial || !now) return <Interlude busy title={court.business.preparing} />;

  const last = stream.events[shown - 1];
  const speech = last?.type === "argued" ? last.argument : undefined;
  const decided = replay ? now.report : trial.report;
  const names = Object.fromEntries(now.transcript.map(({ side, speaker }) => [side, speaker]));
  const status = trial.report
    ? court.business.done
    : business(state, shown < stream.events.length ? 0 : stream.place, words);
  return (
    <Exhibits
      exhibits={latest.trials.flatMap((each) => each.exhibits)}
      sealed={!trial.locked && !replay}
      caseId={caseId}
    >
      <Bench
        trial={trial}
        names={names}
        speaking={speech?.side}
        outcome={decided && outcomeOf(decided)}
        heading={
          replay
            ? court.replay
            : state.claims.length > 1
              ? court.claimNumber(state.trials.length)
              : court.onTrial
        }
      />
      <div className="page courtroom">
        <section className="floor stack" aria-label={court.proceedings}>
          <Alerts alerts={state.examined?.alerts} />
          <Submission
            brief
            text={state.opening?.submission.text ?? ""}
            language={state.opening?.submission.language}
            claims={state.claims}
            flags={state.examined?.flags}
            reports={replay ? latest.reports : state.reports}
          />
          <ProvenanceCard known={state.examined?.submitted} />
          <div className="stack" ref={floor} key={trial.claim.id}>
            <Investigation trial={trial} />
            {trial.entries.map((entry) => (
              <Proceeding
                key={entry.at}
                entry={entry}
                trial={trial}
                own={!replay}
                words={entry.at === shown - 1 ? playback.words : Infinity}
              />
            ))}
            {(["prosecution", "defence"] as const).map(
              (side) => drafts[side] && <Draft key={side} side={side} text={drafts[side]} />,
            )}
            {pause && caseId && (
              <Pause
                key={`${pause.awaiting} ${pause.round}`}
                caseId={caseId}
                pause={pause}
                claim={trial.claim}
              />
            )}
            {trial.voters.length > 0 && (
              <Ballots {...trial} ballots={trial.report?.ballots ?? trial.ballots} />
            )}
            {trial.report && (
              <VerdictCard report={trial.report} own={!replay} announced uncalibrated={uncalibrated} />
            )}
          </div>
          {trial.report && (
            <>
              {caseId && !replay && trial.report.prediction && (
                <Winnings caseId={caseId} claimId={trial.claim.id} />
              )}
              <Warnings
                warnings={latest.warnings.filter(({ claim_id: id }) => !id || id === trial.claim.id)}
              />
              <Reasoning report={trial.report} trial={trial} />
            </>
          )}
          {state.closed && children}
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
        outcome={decided && outcomeOf(decided)}
        busy={!trial.report && !pause && !state.closed}
        playback={playback}
      >
        {proceed ? (
          <button
            type="button"
            className="button primary"
            onClick={() => {
              proceed();
              scrollTo(0, 0);
            }}
          >
            {court.nextClaim}
            <ArrowRight />
          </button>
        ) : (
          state.closed && (
            <Link href={reportPath} className="button">
              <FileText />
              {court.toReport}
            </Link>
          )
        )}
      </Controls>
    </Exhibits>
  );
}
