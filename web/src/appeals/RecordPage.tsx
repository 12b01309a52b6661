import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { day, percent } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { Choice, optionsOf } from "../ui/Choice";
import { Facts } from "../ui/Lines";
import { Pending } from "../ui/States";
import { useWords } from "../words";
import { appealsApi, type InstallRecord, type RecordEntry, type RecordPart } from "./api";
import { Change, ClaimLink, Turner } from "./parts";

/** As many entries as the server gives at once. */
const PAGE = 20;

function Totals({
  title,
  counts,
  names,
}: {
  title: string;
  counts: Record<string, number>;
  names: Record<string, string>;
}): ReactNode {
  const { locale } = useWords();
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  return (
    <section className="card">
      <h2 className="label">
        <strong>{total.toLocaleString(locale)}</strong> {title}
      </h2>
      <dl>
        {Object.entries(names)
          .filter(([key]) => counts[key])
          .map(([key, name]) => (
            <div key={key}>
              <dt>{name}</dt>
              <dd>{counts[key]?.toLocaleString(locale)}</dd>
            </div>
          ))}
      </dl>
    </section>
  );
}

function Entry({ entry }: { entry: RecordEntry }): ReactNode {
  const { appeals, game, stakes, locale } = useWords();
  const { appeal, confidence } = entry;
  const facts = appeal
    ? [appeals.states[appeal.outcome ?? appeal.status].name, day(appeal.filed_at, locale)]
    : [
        entry.earlier && appeals.causes[entry.cause],
        day(entry.decided_at, locale),
        confidence !== null && entry.verdict !== "unverifiable" && stakes.confidence(percent(confidence)),
      ];
  return (
    <li>
      <Change before={appeal ? null : entry.earlier} after={entry.verdict} />
      <ClaimLink report={entry.report_id} text={entry.text} />
      <Facts facts={[...facts, game.topics[entry.topic]]} />
    </li>
  );
}

/** What this install has published, and how that has held up. */
export function RecordPage(): ReactNode {
  const { appeals, verdict } = useWords();
  const words = appeals.record;
  const [[part, offset], turn] = useState<[RecordPart, number]>(["corrections", 0]);
  const { data, error, mutate } = useSWR<InstallRecord, unknown>(
    ["record", part, offset],
    () => appealsApi.record(part, offset),
    {
      keepPreviousData: true,
      dedupingInterval: 0,
    },
  );
  useTitle(words.title);
  if (!data || error) return <Pending error={error} retry={mutate} />;
  const states = Object.fromEntries(Object.entries(appeals.states).map(([key, { name }]) => [key, name]));
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{words.title}</h1>
        <p className="muted">{words.lede}</p>
      </header>
      <div className="record-totals">
        <Totals title={words.parts.verdicts} counts={data.verdicts} names={verdict.outcomes} />
        <Totals title={words.parts.appeals} counts={data.appeals} names={states} />
        <Totals title={words.parts.corrections} counts={data.corrections} names={words.by} />
      </div>
      <section className="card stack">
        <Choice
          quiet
          legend={words.show}
          value={part}
          onChange={(chosen) => turn([chosen, 0])}
          options={optionsOf(words.parts)}
        />
        {data.entries.length === 0 ? (
          <p className="muted">{words.empty[part]}</p>
        ) : (
          <ul className="docket">
            {data.entries.map((entry, at) => (
              <Entry key={at} entry={entry} />
            ))}
          </ul>
        )}
        <Turner
          onNewer={offset > 0 ? () => turn([part, offset - PAGE]) : undefined}
          onOlder={data.has_more ? () => turn([part, offset + PAGE]) : undefined}
        />
      </section>
      <p className="small muted">
        {words.caveat} <Link href="/reviews/log">{appeals.log.title}</Link>
      </p>
    </div>
  );
}
