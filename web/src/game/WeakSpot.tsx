import type { ReactNode } from "react";

import { useWords } from "../words";
import type { WeakSpot as Spot } from "./api";

/** One thing that fools the person, with their record on it and what to do about it. */
export function WeakSpot({ spot: { kind, topic, technique, right, cases } }: { spot: Spot }): ReactNode {
  const { game, submission } = useWords();
  const { names, advice, record } = game.practice;
  const name = technique ? submission.techniques[technique] : topic ? game.topics[topic] : names[kind];
  return (
    <>
      <strong>{name}.</strong> {record(right, cases)} {advice[kind]}
    </>
  );
}
