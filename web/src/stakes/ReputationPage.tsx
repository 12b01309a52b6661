import type { ReactNode } from "react";
import { Link } from "wouter";

import { Lines } from "../ui/Lines";
import { useWords } from "../words";
import { stakesApi, useFresh, useRules } from "./api";
import { useFigures } from "./figures";
import { Frame } from "./Frame";
import { About } from "./Ledger";
import { Empty, Loaded, Table } from "./lists";
import { Sums } from "./parts";
import { Refusal } from "./Refusal";
import { Weight } from "./Voting";

function Earning(): ReactNode {
  const { reputation: words, ways } = useWords().stakes;
  const { number } = useFigures();
  const rules = useRules();
  if (!rules) return null;
  return (
    <section className="card stack">
      <Lines
        title={words.earning}
        lines={[
          words.bySets,
          words.byVotes(number(rules.vote_reputation)),
          words.byRigging(number(rules.manipulation_penalty)),
        ]}
      />
      <div>
        <Link href="/play" className="button">
          {ways.earn}
        </Link>
      </div>
    </section>
  );
}

export function ReputationPage(): ReactNode {
  const { stakes, game } = useWords();
  const { places, reputation: words, ledger } = stakes;
  const { number, signed, moment } = useFigures();
  const reputation = useFresh(["reputation"], stakesApi.reputation, false);
  const reasons: Record<string, string | undefined> = words.reasons;
  return (
    <Frame title={places.reputation} intro={words.intro}>
      <Loaded from={reputation}>
        {(mine) => (
          <>
            <Sums
              sums={[
                [words.yours, number(mine.reputation)],
                [words.record, words.outOf(mine.votes.right, mine.votes.decided)],
                [words.weight, number(mine.weight.total)],
              ]}
            />
            <section className="card stack">
              <h2>{words.standing}</h2>
              {(["vote", "challenge"] as const).map((act) => (
                <div key={act} className="field">
                  <h3 className="label">{words.acts[act]}</h3>
                  {mine[`may_${act}`].allowed && <p>{words.allowed[act]}</p>}
                  <Refusal permit={mine[`may_${act}`]} act={act} />
                </div>
              ))}
              <h3 className="label">{words.weight}</h3>
              <Weight weight={mine.weight} />
              {mine.expert_in.length > 0 && (
                <p>{words.expertIn(mine.expert_in.map((topic) => game.topics[topic]).join(", "))}</p>
              )}
            </section>
            <Earning />
            <h2>{ledger.title}</h2>
            {mine.entries.length === 0 ? (
              <Empty>{words.none}</Empty>
            ) : (
              <Table
                caption={ledger.title}
                columns={[ledger.what, ledger.when, places.reputation]}
                rows={mine.entries.map(({ subject, reason, at, amount }) => [
                  <About key="what" subject={subject}>
                    {reasons[reason] ?? reason}
                  </About>,
                  moment(at),
                  signed(amount),
                ])}
              />
            )}
          </>
        )}
      </Loaded>
    </Frame>
  );
}
