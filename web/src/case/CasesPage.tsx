import { Bookmark, Clock, Globe } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { api } from "../api";
import type { CaseSummary } from "../api/types";
import { day, fromNow } from "../lib/format";
import { useNow, useTitle } from "../lib/hooks";
import { DeleteCase } from "../report/Keeping";
import { Missing, Pending } from "../ui/States";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { drop, recents } from "./recents";

/** The most ids that one look-up takes. */
const PAGE = 200;

async function lookUp(): Promise<CaseSummary[]> {
  const ids = recents();
  const pages = Array.from({ length: Math.ceil(ids.length / PAGE) || 1 }, (_, at) =>
    ids.slice(at * PAGE, (at + 1) * PAGE),
  );
  const found = new Map(
    (await Promise.all(pages.map(api.lookup))).flat().map((summary) => [summary.id, summary]),
  );
  drop(ids.filter((id) => !found.has(id)));
  return [...found.values()];
}

function Row({ summary, onDeleted }: { summary: CaseSummary; onDeleted: () => unknown }): ReactNode {
  const { cases, locale } = useWords();
  const now = useNow(60_000);
  const { id, status, title, verdicts, expires_at: expiry } = summary;
  return (
    <li className="card case-row">
      <div className="row">
        {[...new Set(verdicts)].map((verdict) => (
          <span key={verdict} className="with-icon small">
            <VerdictLabel outcome={verdict} />
            {verdicts.length > 1 && `× ${verdicts.filter((each) => each === verdict).length}`}
          </span>
        ))}
        {status !== "finished" && <span className="tag">{cases.statuses[status]}</span>}
      </div>
      <Link href={`/case/${id}`} className="prose" dir="auto">
        {title || cases.untitled}
      </Link>
      <p className="row small muted">
        <span>{day(summary.created_at, locale)}</span>
        <span className="with-icon">
          {expiry ? <Clock /> : <Bookmark />}
          {expiry ? cases.expires(fromNow(Date.parse(expiry) - now, locale)) : cases.keptForGood}
        </span>
        {summary.published && (
          <span className="with-icon">
            <Globe />
            {cases.published}
          </span>
        )}
      </p>
      <DeleteCase id={id} onDeleted={onDeleted} />
    </li>
  );
}

export function CasesPage(): ReactNode {
  const { cases } = useWords();
  const { data, error, mutate } = useSWR<CaseSummary[], unknown>("cases", lookUp, {
    dedupingInterval: 0,
    revalidateOnFocus: true,
  });
  useTitle(cases.title);
  if (!data) return <Pending error={error} retry={mutate} />;
  if (data.length === 0) return <Missing {...cases.empty} />;
  const groups = [
    [cases.saved, data.filter((summary) => summary.saved)],
    [cases.recent, data.filter((summary) => !summary.saved)],
  ] as const;
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{cases.title}</h1>
        <p className="muted">{cases.lede}</p>
      </header>
      {groups.map(
        ([title, summaries]) =>
          summaries.length > 0 && (
            <section key={title} className="stack">
              <h2>{title}</h2>
              <ul className="stack">
                {summaries.map((summary) => (
                  <Row key={summary.id} summary={summary} onDeleted={mutate} />
                ))}
              </ul>
            </section>
          ),
      )}
    </div>
  );
}
