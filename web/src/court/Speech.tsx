import { type ReactNode, useEffect, useState } from "react";

import type { Argument, Fault, Rubric, SeatKind, Side } from "../api/types";
import { Citation, Cited } from "../evidence/Cited";
import { prefersStillness } from "../lib/hooks";
import { wordsOf } from "../lib/text";
import { useWords } from "../words";
import { Crest } from "./Bench";
import { WORD_MS } from "./pacing";

/** Which kind of seat spoke, so that nobody takes a template for a model's own words. */
export function Seat({ seat, model }: { seat: SeatKind; model: string }): ReactNode {
  const { court } = useWords();
  return <span className="small muted">{seat === "local" ? court.localSeat : court.modelSeat(model)}</span>;
}

export function Struck({ faults }: { faults: Fault[] }): ReactNode {
  const { court } = useWords();
  if (faults.length === 0) return null;
  const kinds = [...new Set(faults)].map((fault) => court.faults[fault]);
  return <p className="small struck">{court.struck(faults.length, kinds.join("; "))}</p>;
}

function Marks({ rubric, confidence }: { rubric?: Rubric | null; confidence: number }): ReactNode {
  const { court } = useWords();
  const parts = ["grounding", "logic", "accuracy", "source_quality"] as const;
  // Its room is kept until the marks come, so that the page does not jump.
  return (
    <dl className="marks" data-scored={!!rubric}>
      <div className="marks-total">
        <dt>{court.rubric.total}</dt>
        <dd>{rubric?.total ?? 0}</dd>
      </div>
      {parts.map((part) => (
        <div key={part}>
          <dt>{court.rubric[part]}</dt>
          <dd>
            {rubric?.[part] ?? 0}
            <span className="bar">
              <span style={{ width: `${rubric?.[part] ?? 0}%` }} />
            </span>
          </dd>
        </div>
      ))}
      <div>
        <dt>{court.rubric.confidence}</dt>
        <dd>{confidence}</dd>
      </div>
    </dl>
  );
}

export function Speech({ argument, words }: { argument: Argument; words: number }): ReactNode {
  const { court } = useWords();
  const { side, text } = argument;
  const unnamed = argument.cites.filter((id) => !new RegExp(`\\b${id}\\b`).test(text));
  return (
    <article className="speech enter" data-side={side} data-speaking={words !== Infinity}>
      <header>
        <Crest side={side} />
        <h3>
          <span className="label">{court.sides[side]}</span> {argument.speaker}
        </h3>
        <Seat {...argument} />
      </header>
      <p className="prose" dir="auto">
        <Cited text={text} words={words} />{" "}
        {words === Infinity && unnamed.map((id) => <Citation key={id} id={id} />)}
      </p>
      {words === Infinity && <Struck faults={argument.struck} />}
      <Marks rubric={argument.rubric} confidence={argument.confidence} />
    </article>
  );
}

/** An argument that a language model is still writing. */
export function Draft({ side, text }: { side: Side; text: string }): ReactNode {
  const { court } = useWords();
  const [said, setSaid] = useState(1);
  const behind = wordsOf(text).length - said;
  useEffect(() => {
    if (behind <= 0) return;
    // Sentences come whole, and sometimes faster than they can be spoken.
    const timer = setTimeout(() => setSaid(said + 1), Math.min(WORD_MS, 1500 / behind));
    return () => clearTimeout(timer);
  }, [said, behind]);
  return (
    <article className="speech enter" data-side={side} data-speaking="true">
      <header>
        <Crest side={side} />
        <h3 className="label">{court.sides[side]}</h3>
        <span className="small muted working">{court.speaking}</span>
      </header>
      <p className="prose" dir="auto">
        <Cited text={text} words={prefersStillness() ? Infinity : said} />
      </p>
    </article>
  );
}
