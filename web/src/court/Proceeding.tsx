import { Gavel, Hand, Layers, Lightbulb, Lock, Pin, SearchX } from "lucide-react";
import type { ReactNode } from "react";

import type { Prediction } from "../api/types";
import { type Entry, LIMITS, type Trial } from "../case/fold";
import { Searches } from "../case/Progress";
import { Citation, Cited } from "../evidence/Cited";
import { useWords } from "../words";
import { Seat, Speech, Struck } from "./Speech";

function Aside({ icon, children }: { icon: ReactNode; children: ReactNode }): ReactNode {
  return (
    <p className="aside enter">
      {icon} {children}
    </p>
  );
}

export function Investigation({ trial }: { trial: Trial }): ReactNode {
  const { court } = useWords();
  return (
    <>
      <h2 className="act">{court.stages[0]}</h2>
      <p className="usher">{court.allRise}</p>
      <Searches searches={trial.searches} />
      {!trial.pause && trial.exhibits.length === 0 && trial.tasks[0]?.task === "investigate" && (
        <progress aria-label={court.business.investigate} />
      )}
    </>
  );
}

interface Props {
  entry: Entry;
  trial: Trial;
  /** Whether the reader is the person who took part. */
  own: boolean;
  words: number;
}

/** One item of the proceedings. */
export function Proceeding({ entry, trial, own, words }: Props): ReactNode {
  const { court, game } = useWords();
  const said = ({ verdict, confidence }: Prediction): string =>
    `${court.call.guesses[verdict]} · ${court.call.sureness[confidence]}`;
  switch (entry.type) {
    case "argued": {
      const { round, closing } = entry.argument;
      return (
        <>
          {entry.opens && (
            <h2 className="act enter">
              {closing ? court.closing : court.round(round, LIMITS[trial.depth].rounds)}
            </h2>
          )}
          <Speech argument={entry.argument} words={words} />
        </>
      );
    }
    case "admitted":
      return (
        <Aside icon={<Pin />}>
          {entry.disclosed ? court.disclosed : court.entered}{" "}
          {entry.exhibits.map(({ id }) => (
            <Citation key={id} id={id} />
          ))}
        </Aside>
      );
    case "advised":
      return (
        <article className="speech enter" data-side="neither">
          <header>
            <h3>{entry.advice.speaker}</h3>
            <Seat {...entry.advice} />
          </header>
          <p className="prose" dir="auto">
            <Cited text={entry.advice.text} />
          </p>
          <Struck faults={entry.advice.struck} />
        </article>
      );
    case "intervened": {
      const { kind, to, text } = entry.intervention;
      if (kind === "pass") return null;
      return (
        <article className="speech enter" data-side="person">
          <header>
            <span className="crest">
              <Hand />
            </span>
            <h3>
              <span className="label">{own ? court.you : court.gallery}</span> {court.turn.kinds[kind]}
            </h3>
            {to && <span className="small muted">{court.addressed[to]}</span>}
          </header>
          <p className="prose" dir="auto">
            {text}
          </p>
        </article>
      );
    }
    case "nothing_found":
      return <Aside icon={<SearchX />}>{court.nothingFound}</Aside>;
    case "debate_ended":
      return (
        <Aside icon={<Gavel className="gavel" />}>
          <strong>{court.endings[entry.reason]}</strong>
        </Aside>
      );
    case "deepened":
      return <Aside icon={<Layers />}>{court.deepened}</Aside>;
    case "first_guess_locked":
      return (
        entry.guess && (
          <Aside icon={<Lightbulb />}>
            {own ? game.firstGuess.locked : game.firstGuess.lockedByOwner} {said(entry.guess)}
          </Aside>
        )
      );
    case "prediction_locked": {
      const call = entry.prediction && said(entry.prediction);
      return (
        <Aside icon={<Lock />}>
          {call ? `${own ? court.call.locked : court.call.lockedByOwner} ${call}` : court.call.none}
        </Aside>
      );
    }
  }
}
