import { type ReactNode, useState } from "react";
import useSWR from "swr";

import { useInstall } from "../api/hooks";
import { day } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { Facts } from "../ui/Lines";
import { Pending } from "../ui/States";
import { useWords } from "../words";
import { appealsApi, type Decision, type DecisionLog } from "./api";
import { Change, ClaimLink, Turner } from "./parts";

function Entry({ decision }: { decision: Decision }): ReactNode {
  const { appeals, game, locale } = useWords();
  const { number, reasons } = decision;
  return (
    <li>
      <p className="row">
        <Change before={decision.verdict_before} after={decision.verdict_after} />
        <strong>{appeals.log.outcomes[decision.outcome]}</strong>
      </p>
      <ClaimLink report={decision.report_id} text={decision.text} />
      {reasons && (
        <blockquote className="reviewer-words" dir="auto">
          {reasons}
        </blockquote>
      )}
      <Facts
        facts={[
          <bdi key="name">{decision.reviewer_name ?? appeals.log.nameless}</bdi>,
          day(decision.decided_at, locale),
          appeals.queue.kinds[decision.kind],
          game.topics[decision.topic],
          <a key="file" href={`/api/v1/decisions/${number}`} download={`decision-${number}.json`}>
            {appeals.log.file(number)}
          </a>,
        ]}
      />
    </li>
  );
}

/** Every decision of a reviewer, for anybody to read and check. */
export function LogPage(): ReactNode {
  const words = useWords().appeals.log;
  const key = useInstall()?.signing_key;
  const [turns, setTurns] = useState<number[]>([]);
  const before = turns.at(-1);
  const { data, error, mutate } = useSWR<DecisionLog, unknown>(
    ["decisions", before],
    () => appealsApi.log(before),
    {
      keepPreviousData: true,
      dedupingInterval: 0,
    },
  );
  useTitle(words.title);
  if (!data || error) return <Pending error={error} retry={mutate} />;
  const last = data.decisions.at(-1);
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{words.title}</h1>
        <p className="muted">{words.lede}</p>
      </header>
      <section className="card stack">
        {last ? (
          <ul className="docket">
            {data.decisions.map((decision) => (
              <Entry key={decision.number} decision={decision} />
            ))}
          </ul>
        ) : (
          <p className="muted">{words.empty}</p>
        )}
        <Turner
          onNewer={before ? () => setTurns(turns.slice(0, -1)) : undefined}
          onOlder={last && data.has_more ? () => setTurns([...turns, last.number]) : undefined}
        />
      </section>
      {last && key && (
        <section className="stack small">
          <p className="muted">{words.check}</p>
          <code className="secret">{`assize audit decision-${last.number}.json --key ${key}`}</code>
        </section>
      )}
    </div>
  );
}
