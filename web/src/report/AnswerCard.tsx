import type { ReactNode } from "react";

import type { Answer } from "../api/types";
import { Seat, Struck } from "../court/Speech";
import { Cited } from "../evidence/Cited";
import { percent } from "../lib/format";
import { Lines } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { Record } from "./Reasoning";

/** The reply to a question. It has citations and no verdict. */
export function AnswerCard({ answer }: { answer: Answer }): ReactNode {
  const { verdict } = useWords();
  return (
    <>
      <article className="card verdict stack">
        <h2>
          <span className="label">{verdict.question} </span>
          <span className="verdict-claim" dir="auto">
            {answer.question}
          </span>
        </h2>
        {!answer.answer.includes(answer.summary) && (
          <p className="prose" dir="auto">
            <strong>
              <Cited text={answer.summary} />
            </strong>
          </p>
        )}
        <p className="prose" dir="auto">
          <Cited text={answer.answer} />
        </p>
        {answer.is_contentious && <Notice tone="caution">{verdict.contentious}</Notice>}
        {answer.nuance && (
          <Lines title={verdict.nuance} lines={[<Cited key="nuance" text={answer.nuance} />]} />
        )}
        <Struck faults={answer.struck} />
        <p className="row spread small">
          <strong>{answer.exhibits.length > 0 && verdict.confidence(percent(answer.confidence))}</strong>
          <Seat {...answer} />
        </p>
      </article>
      <Record {...answer} />
    </>
  );
}
