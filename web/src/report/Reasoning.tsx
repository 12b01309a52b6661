import type { ReactNode } from "react";

import type { ClaimReport, Exhibit, Search } from "../api/types";
import type { Trial } from "../case/fold";
import { Searches } from "../case/Progress";
import { Ballots } from "../court/Ballots";
import { Seat, Struck } from "../court/Speech";
import { Cited } from "../evidence/Cited";
import { ExhibitCard } from "../evidence/ExhibitCard";
import { Lines } from "../ui/Lines";
import { useWords } from "../words";
import { LeanChart } from "./LeanChart";

interface Props {
  report: ClaimReport;
  trial: Trial | undefined;
}

function cited(lines: string[]): ReactNode[] {
  return lines.filter(Boolean).map((line, at) => <Cited key={at} text={line} />);
}

/** The judge's account, and how the jury moved. */
export function Reasoning({ report: { judgement }, trial }: Props): ReactNode {
  const { verdict, court } = useWords();
  if (!judgement) return null;
  return (
    <section className="card stack">
      <div className="row spread">
        <h2>{verdict.summingUp}</h2>
        <Seat {...judgement} />
      </div>
      <p className="prose" dir="auto">
        <Cited text={judgement.summing_up} />
      </p>
      <Struck faults={judgement.struck} />
      <Lines title={verdict.agreed} lines={cited(judgement.agreed_facts)} />
      <Lines title={verdict.disputed} lines={cited(judgement.disputed_points)} />
      <Lines title={court.dissent} lines={cited(judgement.dissent)} />
      <Lines title={verdict.wouldChange} lines={cited([judgement.would_change])} />
      <Lines
        title={verdict.advocacy}
        lines={judgement.ratings.map(({ side, score }) => `${court.sides[side]}: ${score}/100`)}
      />
      {trial && <LeanChart trial={trial} />}
    </section>
  );
}

export function Record({ exhibits, searches }: { exhibits: Exhibit[]; searches: Search[] }): ReactNode {
  const { evidence, verdict } = useWords();
  return (
    <section className="stack">
      <h2 className="act">{verdict.record}</h2>
      {exhibits.length === 0 && <p className="muted">{evidence.nothingAdmitted}</p>}
      <div className="exhibits">
        {exhibits.map((exhibit) => (
          <ExhibitCard key={exhibit.id} exhibit={exhibit} />
        ))}
      </div>
      <Searches searches={searches} />
    </section>
  );
}

/** All that lies behind a verdict, for whoever wants it. */
export function Grounds({ report, trial }: Props): ReactNode {
  const { verdict } = useWords();
  const { ballots, absent_jurors: absences } = report;
  const voters = [...ballots, ...absences].map(({ juror }) => juror);
  if (report.status === "not_tried") return null;
  return (
    <details className="disclosure">
      <summary>{verdict.grounds}</summary>
      <div className="stack loose">
        <Reasoning report={report} trial={trial} />
        {voters.length > 0 && <Ballots voters={voters} ballots={ballots} absences={absences} />}
        <Record {...report} />
      </div>
    </details>
  );
}
