import { Bookmark, Clock, EyeOff, Globe } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { accounts, type OwnReport } from "../account/api";
import { useMe } from "../account/me";
import { api } from "../api";
import { isGone } from "../api/client";
import type { CaseSummary, Published, Verdict } from "../api/types";
import { drop, keepToken, publications, recents } from "../case/recents";
import { day, fromNow } from "../lib/format";
import { useNow, useTitle } from "../lib/hooks";
import { DeleteCase } from "../report/Keeping";
import { Missing, Pending } from "../ui/States";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";

/** The most ids that one look-up takes. */
const PAGE = 200;
const TITLE_CHARS = 120;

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

/** A published report outlasts its case, and this is then its publisher's only way back to it. */
async function stillOnline(own: OwnReport[]): Promise<Published[]> {
  const found = await Promise.all(
    publications()
      .filter((id) => !own.some((each) => each.id === id))
      .map((id) =>
        api.report(id).catch((error: unknown) => {
          if (!isGone(error)) throw error;
          keepToken(id, undefined);
          return [];
        }),
      ),
  );
  return found.flat().sort((a, b) => Date.parse(b.published_at) - Date.parse(a.published_at));
}

async function load(isPlayer: boolean): Promise<[CaseSummary[], OwnReport[], Published[]]> {
  const [summaries, own] = await Promise.all([lookUp(), isPlayer ? accounts.reports() : []]);
  return [summaries, own, await stillOnline(own)];
}

function Tally({ verdicts }: { verdicts: Verdict[] }): ReactNode {
  return [...new Set(verdicts)].map((verdict) => (
    <span key={verdict} className="with-icon small">
      <VerdictLabel outcome={verdict} />
      {verdicts.length > 1 && `× ${verdicts.filter((each) => each === verdict).length}`}
    </span>
  ));
}

/** A report that is known by its token alone, as the server lists a person's own. */
function listed({ id, report, submission, published_at }: Published): OwnReport {
  const verdicts = report.claims.flatMap((claim) => claim.verdict ?? []);
  return { id, title: submission ?? report.claims[0]?.text ?? "", verdicts, published_at, is_hidden: false };
}

function PublishedRow({ report }: { report: OwnReport }): ReactNode {
  const { cases, share, locale } = useWords();
  const title = Array.from(report.title || share.publishedReport);
  return (
    <li className="card case-row">
      <div className="row">
        <Tally verdicts={report.verdicts} />
      </div>
      <Link href={`/r/${report.id}`} className="prose" dir="auto">
        {title.slice(0, TITLE_CHARS).join("")}
        {title.length > TITLE_CHARS && "…"}
      </Link>
      <p className="row small muted">
        <span>{day(report.published_at, locale)}</span>
        <span className="with-icon">
          {report.is_hidden ? <EyeOff /> : <Globe />}
          {report.is_hidden ? cases.hidden : cases.online}
        </span>
      </p>
    </li>
  );
}

function Row({ summary, onDeleted }: { summary: CaseSummary; onDeleted: () => unknown }): ReactNode {
  const { cases, locale } = useWords();
  const now = useNow(60_000);
  const { id, status, title, verdicts, expires_at: expiry } = summary;
  return (
    <li className="card case-row">
      <div className="row">
        <Tally verdicts={verdicts} />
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
  const { person, isLoading } = useMe();
  const { data, error, mutate } = useSWR<Awaited<ReturnType<typeof load>>, unknown>(
    isLoading ? null : ["cases", person?.id],
    () => load(person?.is_banned === false),
    {
      dedupingInterval: 0,
      revalidateOnFocus: true,
    },
  );
  useTitle(cases.title);
  if (!data) return <Pending error={error} retry={mutate} />;
  const [summaries, own, others] = data;
  const online = [...own, ...others.map(listed)];
  if (summaries.length + online.length === 0) return <Missing {...cases.empty} />;
  const rows = (saved: boolean): ReactNode[] =>
    summaries
      .filter((summary) => summary.saved === saved)
      .map((summary) => <Row key={summary.id} summary={summary} onDeleted={mutate} />);
  const groups = [
    [cases.saved, rows(true)],
    [cases.recent, rows(false)],
    [cases.publications, online.map((each) => <PublishedRow key={each.id} report={each} />)],
  ] as const;
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{cases.title}</h1>
        <p className="muted">{person?.kind === "member" ? cases.ledeOfMember : cases.lede}</p>
      </header>
      {groups.map(
        ([title, items]) =>
          items.length > 0 && (
            <section key={title} className="stack">
              <h2>{title}</h2>
              <ul className="stack">{items}</ul>
            </section>
          ),
      )}
    </div>
  );
}
