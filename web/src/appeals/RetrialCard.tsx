import type { ReactNode } from "react";
import useSWR from "swr";

import { ExhibitCard } from "../evidence/ExhibitCard";
import { Exhibits } from "../evidence/Exhibits";
import { Grounds } from "../report/Reasoning";
import { Awaited } from "../ui/Awaited";
import { Lines } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { OutLink } from "../ui/OutLink";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { appealsApi, POLL_MS, type Retrial } from "./api";

function Finding({ retrial: { finding, outcome } }: { retrial: Retrial }): ReactNode {
  const words = useWords().appeals.retrial;
  if (!finding) return null;
  // An appeal has its outcome. In the retrial of a challenge, a jury that is too divided finds nothing.
  if (!outcome && !finding.is_carried) return <p>{words.hung(finding.agreeing, finding.jurors)}</p>;
  return (
    <p className="row">
      {words.found}
      <VerdictLabel outcome={finding.verdict} />
      {finding.jurors > 0 && (
        <span className="small muted">{words.jury(finding.agreeing, finding.jurors)}</span>
      )}
    </p>
  );
}

/** What came of a second trial: its finding, what was brought, and the whole record. */
export function RetrialRecord({ id }: { id: string }): ReactNode {
  const { appeals, evidence } = useWords();
  const { data, error, mutate } = useSWR<Retrial, unknown>(["retrial", id], () => appealsApi.retrial(id), {
    refreshInterval: (retrial) => (retrial?.ended_at ? 0 : POLL_MS),
    dedupingInterval: 0,
  });
  if (!data) return <Awaited error={error} retry={mutate} />;
  const { trial, sources, status } = data;
  if (!data.ended_at) return <Notice role="status">{appeals.retrial.underWay}</Notice>;
  const fresh = trial?.exhibits.filter((exhibit) => data.new_exhibits.includes(exhibit.id)) ?? [];
  const sided = fresh.filter((exhibit) => exhibit.stance !== "neutral");
  const isWeak = sided.length > 0 && sided.every(({ source }) => source.tier === 4 || source.supplied);
  return (
    <Exhibits exhibits={trial?.exhibits ?? []}>
      <div className="stack">
        {status === "failed" && (
          <Notice tone="caution" title={appeals.retrial.failed}>
            {data.error?.error_message}
          </Notice>
        )}
        <Finding retrial={data} />
        {isWeak && !data.outcome && <Notice tone="caution">{appeals.retrial.weak}</Notice>}
        <Lines
          title={appeals.retrial.brought}
          lines={sources.map(({ url, tier, failure }, at) => (
            <span key={at}>
              {url ? <OutLink href={url} /> : appeals.retrial.pasted}{" "}
              <span className="small muted">{tier ? evidence.tier(tier) : failure}</span>
            </span>
          ))}
        />
        {trial && (
          <>
            <h3 className="label">{appeals.retrial.newExhibits}</h3>
            {fresh.length === 0 && <p className="muted">{appeals.retrial.nothingNew}</p>}
            <div className="exhibits">
              {fresh.map((exhibit) => (
                <ExhibitCard key={exhibit.id} exhibit={exhibit} />
              ))}
            </div>
            <Grounds report={trial} trial={undefined} />
          </>
        )}
      </div>
    </Exhibits>
  );
}

/** The retrial of the challenge with this id. */
export function RetrialCard({ id }: { id: string }): ReactNode {
  const words = useWords().appeals.retrial;
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      <p className="small muted">{words.lede}</p>
      <RetrialRecord id={id} />
    </section>
  );
}
