import { Fragment, type ReactNode } from "react";

import type { ClaimReport, Report } from "../api/types";
import type { CaseState } from "../case/fold";
import { Alerts, Corrections, Warnings } from "../case/Notices";
import { ProvenanceCard } from "../case/ProvenanceCard";
import { Submission } from "../case/Submission";
import { Exhibits } from "../evidence/Exhibits";
import type { WeakSpot } from "../game/api";
import { Winnings } from "../game/Points";
import { FULL_TRIALS } from "../intake/options";
import { day } from "../lib/format";
import { Facts } from "../ui/Lines";
import { useWords } from "../words";
import { AnswerCard } from "./AnswerCard";
import { Debrief, Reply } from "./Debrief";
import { ExportButton } from "./Exports";
import { Grounds } from "./Reasoning";
import { ResultsTable } from "./ResultsTable";
import { VerdictCard } from "./VerdictCard";

interface Props {
  state: CaseState;
  /** Once the case has finished. */
  report?: Report;
  submission: string;
  note?: string | null;
  /** For the case's owner. */
  caseId?: string;
  weakSpots?: WeakSpot[];
  /** The address under which its exports lie. */
  base: string;
  status?: ReactNode;
  actions?: ReactNode;
  /** What follows each claim's verdict. */
  under?: (claim: ClaimReport) => ReactNode;
  /** What follows all the verdicts. */
  history?: ReactNode;
  children: ReactNode;
}

/** A case with its verdicts first: as it fills, when it is finished, and when it is published. */
export function Findings({
  state,
  report,
  submission,
  note,
  caseId,
  weakSpots,
  base,
  status,
  actions,
  under,
  history,
  children,
}: Props): ReactNode {
  const { appeals, cases, verdict, share, locale } = useWords();
  const many = state.claims.length > FULL_TRIALS;
  // Every verdict of the court names its rule.
  const isReviewed =
    report?.claims.some((claim) => claim.verdict && !claim.rule) ||
    report?.warnings.some(({ code }) => code === "VERDICT_REVIEWED");
  const exhibits = [...state.reports, ...(state.answer ? [state.answer] : [])].flatMap(
    (each) => each.exhibits,
  );

  function finding(id: string): ReactNode {
    const claim = state.reports.find((claim) => claim.id === id);
    return (
      claim && (
        <Fragment key={id}>
          <VerdictCard report={claim} own={!!caseId} uncalibrated={report?.method.calibrated === false} />
          <Grounds report={claim} trial={state.trials.find((trial) => trial.claim.id === id)} />
          {caseId && claim.prediction && <Winnings caseId={caseId} claimId={id} />}
          {under?.(claim)}
        </Fragment>
      )
    );
  }

  return (
    <Exhibits exhibits={exhibits} sideless={!!state.question} caseId={caseId}>
      <div className="page narrow stack loose">
        <header className="row spread">
          <div>
            <h1 aria-live="polite">{state.closed ? cases.report : cases.inProgress}</h1>
            {report && (
              <Facts
                facts={[
                  verdict.checkedOn(day(report.checked_at, locale)),
                  isReviewed ? appeals.reviewed : verdict.automated,
                ]}
              />
            )}
          </div>
          {actions}
        </header>
        <Alerts alerts={state.examined?.alerts} />
        {status}
        <Corrections warnings={report?.warnings} />
        {state.answer && <AnswerCard answer={state.answer} />}
        {many ? <ResultsTable state={state} detail={finding} /> : state.reports.map(({ id }) => finding(id))}
        {many && report && <ExportButton base={base} format="csv" label={share.table} />}
        {history}
        {note && (
          <section className="card editor-note">
            <h2 className="label">{share.note.title}</h2>
            <p className="prose" dir="auto">
              {note}
            </p>
            <p className="small muted">{share.note.whose}</p>
          </section>
        )}
        <Warnings warnings={report?.warnings ?? state.warnings} />
        <Reply debrief={report?.debrief} />
        {!(state.answer && !state.examined?.flags.length) && (
          <Submission
            text={submission}
            language={state.opening?.submission.language}
            claims={state.claims}
            flags={state.examined?.flags}
            reports={state.reports}
          />
        )}
        <ProvenanceCard known={state.examined?.submitted} />
        <Debrief debrief={report?.debrief} own={!!caseId} weakSpots={weakSpots} />
        {children}
        {report && report.method.models.length > 0 && (
          <p className="small muted">
            {verdict.method(report.method.version, report.method.models.join(", "))}
          </p>
        )}
      </div>
    </Exhibits>
  );
}
