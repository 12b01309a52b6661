import type { ReactNode } from "react";

import type { Debrief as Lesson } from "../api/types";
import { Cited } from "../evidence/Cited";
import { CopyButton } from "../ui/CopyButton";
import { Lines } from "../ui/Lines";
import { useWords } from "../words";

interface Props {
  debrief?: Lesson | null;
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
export function Debrief({ debrief, own }: Props & { own: boolean }): ReactNode {
  const words = useWords().verdict.debrief;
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
