import { type ReactNode, useState } from "react";

import { Choice } from "../ui/Choice";
import { useWords } from "../words";
import { stakesApi, useFresh } from "./api";
import { BetFacts } from "./Betting";
import { ChallengeList } from "./ChallengeList";
import { useFigures } from "./figures";
import { Frame } from "./Frame";
import { Ledger } from "./Ledger";
import { Loaded, Paged } from "./lists";
import { Subject, Sums } from "./parts";

const VIEWS = ["bets", "challenges", "votes", "ledger"] as const;
type View = (typeof VIEWS)[number];

function Mine({ view }: { view: View }): ReactNode {
  const shared = { name: `my ${view}`, empty: useWords().stakes.mine.none[view] };
  if (view === "ledger")
    return (
      <Paged {...shared} load={stakesApi.ledger}>
        {({ entries }) => <Ledger entries={entries} currency="play" />}
      </Paged>
    );
  if (view !== "bets")
    return (
      <Paged {...shared} load={view === "votes" ? stakesApi.myVotes : stakesApi.myChallenges}>
        {({ challenges }) => <ChallengeList challenges={challenges} />}
      </Paged>
    );
  return (
    <Paged {...shared} load={stakesApi.myBets}>
      {({ bets }) => (
        <ul className="stack">
          {bets.map((bet) => (
            <li key={bet.id} className="card stack">
              <Subject subject={bet.subject} href={`/markets/${bet.market_id}`} />
              <BetFacts bet={bet} />
            </li>
          ))}
        </ul>
      )}
    </Paged>
  );
}

/** One's own balance, and all that one has staked or voted on. */
export function BetsPage(): ReactNode {
  const { places, mine: words, filter } = useWords().stakes;
  const { money } = useFigures();
  const funds = useFresh(["balance"], stakesApi.balance);
  const [view, setView] = useState<View>("bets");
  return (
    <Frame title={places.bets}>
      <Loaded from={funds}>
        {({ balance, in_bets, in_challenges }) => (
          <Sums
            sums={[
              [words.balance, money(balance)],
              [words.inBets, money(in_bets)],
              [words.inChallenges, money(in_challenges)],
            ]}
          />
        )}
      </Loaded>
      <Choice
        quiet
        legend={filter.legend}
        value={view}
        onChange={setView}
        options={VIEWS.map((value) => ({ value, label: words.views[value] }))}
      />
      <Mine view={view} />
    </Frame>
  );
}
