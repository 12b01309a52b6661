import { Pause, Play } from "lucide-react";
import type { ReactNode } from "react";

import { LIMITS, type Trial } from "../case/fold";
import { Choice, optionsOf } from "../ui/Choice";
import { Scales } from "../ui/Scales";
import { type Outcome, VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { balance } from "./Bench";
import type { Playback } from "./usePlayback";

interface Props {
  trial: Trial;
  status: string;
  busy: boolean;
  outcome?: Outcome;
  playback: Playback;
  /** What takes the place of the pace, when there is nothing more to tell. */
  children: ReactNode;
}

/** The bar at the foot of the courtroom: what is happening, and how fast it is told. */
export function Controls({ trial, status, busy, outcome, playback, children }: Props): ReactNode {
  const { court } = useWords();
  const { pace, setPace, held, setHeld } = playback;
  const debating = trial.round > 0 && !trial.ending && !trial.locked;
  return (
    <div className="controls wood">
      <Scales lean={balance(trial)} />
      <p>
        {debating && <span className="label">{court.round(trial.round, LIMITS[trial.depth].rounds)}</span>}
        <span className={busy && !held ? "working" : undefined}>{held ? court.held : status}</span>
      </p>
      <p className="controls-claim" aria-hidden="true">
        {outcome && <VerdictLabel outcome={outcome} />}
        <span dir="auto">{trial.claim.text}</span>
      </p>
      {children || (
        <>
          <button
            type="button"
            className="icon-button"
            aria-label={held ? court.resume : court.hold}
            onClick={() => setHeld(!held)}
          >
            {held ? <Play /> : <Pause />}
          </button>
          <Choice
            quiet
            legend={court.pace}
            value={pace}
            options={optionsOf(court.paces)}
            onChange={(pace) => {
              setPace(pace);
              setHeld(false);
            }}
          />
        </>
      )}
    </div>
  );
}
