import { type ReactNode, useState } from "react";
import { Link } from "wouter";

import { hasRole, useMe } from "../account/me";
import { Choice } from "../ui/Choice";
import { Confirm } from "../ui/Confirm";
import { Failure } from "../ui/Failure";
import { Pending } from "../ui/States";
import { useWords } from "../words";
import { type Position, stakesApi, useFresh } from "./api";
import { Betting } from "./Betting";
import { Frame } from "./Frame";
import { ReportLink, Subject } from "./parts";

function Resolution({ id, onChange }: { id: string; onChange: () => Promise<unknown> }): ReactNode {
  const words = useWords().stakes.resolving;
  const [outcome, setOutcome] = useState<Position | "refund">("refund");
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      <p className="muted">{words.intro}</p>
      <Choice
        legend={words.outcome}
        value={outcome}
        onChange={setOutcome}
        options={(["correct", "wrong", "refund"] as const).map((value) => ({
          value,
          label: words.choices[value],
        }))}
      />
      <div>
        <Confirm label={words.send} work={() => stakesApi.resolve(id, outcome).then(() => onChange())}>
          <p>
            {words.effects[outcome]} {words.final}
          </p>
        </Confirm>
      </div>
    </section>
  );
}

export function MarketPage({ id }: { id: string }): ReactNode {
  const { stakes } = useWords();
  const words = stakes.market;
  const { person } = useMe();
  const isMember = hasRole(person, "member");
  const isAdmin = hasRole(person, "admin");
  const { data, error, mutate } = useFresh(["market", id, isMember], () =>
    Promise.all([stakesApi.market(id), isMember ? stakesApi.balance().catch(() => undefined) : undefined]),
  );
  if (!data) return <Pending error={error} retry={mutate} gone={words.gone} />;
  const [market, funds] = data;
  return (
    <Frame title={words.title}>
      <Failure error={error} />
      <section className="card stack">
        <Subject subject={market.subject} />
        <div className="row">
          <ReportLink subject={market.subject} />
          {market.challenge_id && (
            <Link href={`/challenges/${market.challenge_id}`} className="button">
              {stakes.challenging.toChallenge}
            </Link>
          )}
        </div>
      </section>
      <section className="card stack">
        <h2>{words.question}</h2>
        <Betting market={market} balance={funds?.balance} onChange={mutate} />
      </section>
      {isAdmin && !market.settled_at && <Resolution id={id} onChange={mutate} />}
    </Frame>
  );
}
