import type { ReactNode } from "react";

import type { Debrief as Lesson } from "../api/types";
import { Cited } from "../evidence/Cited";
import type { WeakSpot as Spot } from "../game/api";
import { WeakSpot } from "../game/WeakSpot";
import { CopyButton } from "../ui/CopyButton";
import { Lines } from "../ui/Lines";
import { useWords } from "../words";

interface Props {
  debrief?: Lesson | null;
  /** Those of the reader's own that this case bears on. */
  weakSpots?: Spot[];
}

/** A few words to send back to whoever passed the message on. */
export function Reply({ debrief }: { debrief?: Pick<Lesson, "reply"> | null }): ReactNode {
  const { verdict } = useWords();
  if (!debrief?.reply) return null;
  return (
    <section className="card stack">
      <h2>{verdict.reply}</h2>
      <p className="bubble" dir="auto">
        {debrief.reply}
      </p>
      <CopyButton primary text={debrief.reply} label={verdict.copyReply} />
    </section>
  );
}

/** What it says of a prediction is addressed to whoever made it, so only the owner sees that. */
export function Debrief({ debrief, own, weakSpots = [] }: Props & { own: boolean }): ReactNode {
  const { verdict, game } = useWords();
  const words = verdict.debrief;
  if (!debrief) return null;
  const {
    noticed = [],
    techniques = [],
    reliability = [],
    decided_by = [],
    predictions = [],
    next_time = [],
  } = debrief;
  const parts: [string, ReactNode[]][] = [
    [words.noticed, noticed.map((clue) => clue.text)],
    [
      words.techniques,
      techniques.map(({ name, explanation }) => (
        <>
          <strong>{name}.</strong> {explanation}
        </>
      )),
    ],
    [words.reliability, reliability],
    [
      words.decidedBy,
      decided_by.map(({ exhibit, why }) => (
        <Cited key={exhibit} text={why.includes(`[${exhibit}]`) ? why : `[${exhibit}] ${why}`} />
      )),
    ],
    [words.predictions, own ? predictions : []],
    [game.practice.inDebrief, weakSpots.map((spot, at) => <WeakSpot key={at} spot={spot} />)],
    [words.nextTime, next_time],
  ];
  if (parts.every(([, lines]) => lines.length === 0)) return null;
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      {parts.map(([title, lines]) => (
        <Lines key={title} title={title} lines={lines} />
      ))}
      {debrief.written_by && <p className="small muted">{words.writtenBy(debrief.written_by)}</p>}
    </section>
  );
}
