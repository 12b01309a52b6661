import { type ReactNode, use, useEffect, useRef } from "react";

import type { ClaimReport } from "../api/types";
import { Cited } from "../evidence/Cited";
import { ExhibitCard } from "../evidence/ExhibitCard";
import { useClerk } from "../intake/options";
import { percent } from "../lib/format";
import { useAction } from "../lib/hooks";
import { Failure } from "../ui/Failure";
import { Lines } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { outcomeOf, VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { EarlierCase } from "./earlier";
import { Scale } from "./Scale";

/** Under this confidence the court itself says "seems", and the reader is told not to lean on the verdict. */
const SURE = 0.7;

/** The exhibit that weighed most on each side, the winning side first. */
function Strongest({ report }: { report: ClaimReport }): ReactNode {
  const { verdict } = useWords();
  const rank = (id: string): number => report.decisive_exhibits.indexOf(id) + 1 || Number.MAX_SAFE_INTEGER;
  const stances =
    report.verdict === "false" ? (["refutes", "supports"] as const) : (["supports", "refutes"] as const);
  if (report.exhibits.every((exhibit) => exhibit.stance === "neutral")) return null;
  return (
    <div className="strongest">
      {stances.map((stance) => {
        const [best] = report.exhibits
          .filter((exhibit) => exhibit.stance === stance)
          .sort((a, b) => rank(a.id) - rank(b.id) || b.reading[stance] - a.reading[stance]);
        return (
          <div key={stance}>
            <h3 className="label">{verdict.strongest[stance]}</h3>
            {best ? (
              <ExhibitCard exhibit={best} />
            ) : (
              <p className="board-empty muted">{verdict.noneOnThisSide}</p>
            )}
          </div>
        );
      })}
    </div>
  );
}

/** What the person can do about a claim that the court did not settle. */
function Recourse({ report }: { report: ClaimReport }): ReactNode {
  const { verdict, intake } = useWords();
  const clerk = useClerk();
  const action = useAction();
  const earlier = use(EarlierCase);
  return (
    <>
      <div className="row">
        {earlier && report.status !== "decided" && (
          <button
            type="button"
            className="button"
            aria-busy={action.busy}
            onClick={() => action.run(() => clerk.reopen(earlier, { claims: [report.text] }))}
          >
            {report.status === "failed" ? verdict.tryAgain : verdict.insist}
          </button>
        )}
        <button type="button" className="button" onClick={() => clerk.teach(report.text)}>
          {intake.ways.teach.label}
        </button>
      </div>
      <Failure error={action.error} />
    </>
  );
}

function reckoning({ prediction, verdict }: ClaimReport): "right" | "wrong" | "open" | undefined {
  if (!prediction || !verdict) return undefined;
  if (verdict !== "true" && verdict !== "false") return "open";
  return (prediction.verdict === "real") === (verdict === "true") ? "right" : "wrong";
}

interface Props {
  report: ClaimReport;
  /** Whether the reader is the case's owner. */
  own: boolean;
  /** Whether it is being given out in court, so that it takes the focus. */
  announced?: boolean;
  /** Whether the court's confidence is known to be unmeasured. */
  uncalibrated?: boolean;
}

export function VerdictCard({ report, own, announced, uncalibrated }: Props): ReactNode {
  const { verdict } = useWords();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (announced) heading.current?.focus({ preventScroll: true });
  }, [announced]);
  const outcome = outcomeOf(report);
  const call = own && reckoning(report);
  const { score, band, confidence, judgement } = report;
  const unsure = confidence != null && confidence < SURE && outcome !== "unverifiable";
  const cautions = [unsure && verdict.unsure, judgement?.one_sided_sourcing].filter(Boolean).join(" ");
  return (
    <article className="card verdict stack" data-outcome={outcome} data-announced={announced}>
      <h2 ref={heading} tabIndex={-1}>
        {announced && <span className="label">{verdict.courtFinds} </span>}
        <VerdictLabel stamp outcome={outcome} />{" "}
        <span className="verdict-claim" lang={report.language} dir="auto">
          {report.text}
        </span>
      </h2>
      <p className="prose" dir="auto">
        <Cited text={report.summary ?? report.reason ?? ""} />
      </p>
      {call && (
        <p className="reckoning" data-call={call}>
          {verdict.calls[call]}
        </p>
      )}
      {score != null && band && <Scale score={score} band={band} />}
      {confidence != null && outcome !== "unverifiable" && (
        <p className="small muted">
          <strong>{verdict.confidence(percent(confidence))}</strong> {uncalibrated && verdict.uncalibrated}{" "}
          {report.rule && verdict.rules[report.rule]}
        </p>
      )}
      {cautions && <Notice tone="caution">{cautions}</Notice>}
      <Strongest report={report} />
      <Lines title={verdict.nextSteps} lines={judgement?.next_steps ?? []} />
      {own && (report.status !== "decided" || outcome === "unverifiable") && <Recourse report={report} />}
    </article>
  );
}
