import type { ReactNode } from "react";

import { citations, wordsOf } from "../lib/text";
import { useWords } from "../words";
import { useExhibits } from "./Exhibits";

export function Citation({ id }: { id: string }): ReactNode {
  const { evidence } = useWords();
  const { exhibits, open } = useExhibits();
  const exhibit = exhibits.find((exhibit) => exhibit.id === id);
  if (!exhibit) return `[${id}]`;
  return (
    <button type="button" className="citation" aria-label={evidence.open(id)} onClick={() => open(exhibit)}>
      {id}
    </button>
  );
}

function linked(text: string): ReactNode {
  return citations(text).map((part, at) =>
    typeof part === "string" ? (
      part
    ) : (
      <span key={at} className="unbroken">
        <Citation id={part.id} />
        {part.stop}
      </span>
    ),
  );
}

/** A text whose citations open their exhibits. Words past the first `words` keep their room, unseen. */
export function Cited({ text, words = Infinity }: { text: string; words?: number }): ReactNode {
  const said = words === Infinity ? text : wordsOf(text).slice(0, words).join("");
  return (
    <>
      {linked(said)}
      {said.length < text.length && <span className="unsaid">{linked(text.slice(said.length))}</span>}
    </>
  );
}
