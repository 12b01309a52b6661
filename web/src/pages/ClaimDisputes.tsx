// All that stands under a published verdict: the way to appeal, and the appeals so far.
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from "react";
import useSWR from "swr";

import type { ClaimReport, Published } from "../api/types";
import { appealsApi, POLL_MS, type ReportAppeals, type RetrialSummary } from "../appeals/api";
import { AppealButton } from "../appeals/AppealForm";
import { RetrialRecord } from "../appeals/RetrialCard";
import { day } from "../lib/format";
import { Awaited } from "../ui/Awaited";
import { Facts } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";

const StakesPanel = lazy(() => import("../stakes/StakesPanel"));

function Appeal({ appeal }: { appeal: RetrialSummary }): ReactNode {
  const { appeals, locale } = useWords();
  const [isOpen, setOpen] = useState(false);
  const state = appeals.states[appeal.outcome ?? appeal.status];
  return (
    <li>
      <div aria-live="polite">
        <Facts facts={[<strong key="state">{state.name}</strong>, day(appeal.filed_at, locale)]} />
        <p>{state.text}</p>
      </div>
      {appeal.ended_at && (
        <details className="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{appeals.retrial.read}</summary>
          {isOpen && <RetrialRecord id={appeal.id} />}
        </details>
      )}
    </li>
  );
}

interface Props {
  published: Published;
  claim: ClaimReport;
  /** Fetches the report again, since it may have a new revision. */
  onChange: () => unknown;
}

export function ClaimDisputes({ published, claim, onChange }: Props): ReactNode {
  const { appeals } = useWords();
  const { data, error, mutate } = useSWR<ReportAppeals, unknown>(
    ["appeals", published.id],
    () => appealsApi.against(published.id),
    {
      refreshInterval: (known) => (known?.appeals.every((appeal) => appeal.ended_at) ? 0 : POLL_MS),
      dedupingInterval: 500,
    },
  );
  const own = data?.appeals.filter((appeal) => appeal.claim_id === claim.id) ?? [];
  const ended = data && own.filter((appeal) => appeal.ended_at).length;
  const seen = useRef(ended);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== ended) void onChange();
    seen.current = ended;
  }, [ended, onChange]);

  if (!data) return <Awaited error={error} retry={mutate} />;
  return (
    <>
      {data.awaiting_review.includes(claim.id) && <Notice>{appeals.awaitingReview}</Notice>}
      {(data.is_open || own.length > 0) && (
        <section className="card stack">
          <div className="row spread">
            <h2>{appeals.title}</h2>
            {data.is_open && ended === own.length && (
              <AppealButton report={published.id} claim={claim.id} limits={data} onMade={mutate} />
            )}
          </div>
          {own.length === 0 ? (
            <p className="muted">{appeals.lede}</p>
          ) : (
            <ul className="docket">
              {own.map((appeal) => (
                <Appeal key={appeal.id} appeal={appeal} />
              ))}
            </ul>
          )}
        </section>
      )}
      <Suspense>
        <StakesPanel reportId={published.id} claimId={claim.id} onChange={onChange} />
      </Suspense>
    </>
  );
}
