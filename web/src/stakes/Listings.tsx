// Everybody's markets and challenges.
import { type ReactNode, useState } from "react";

import { Choice } from "../ui/Choice";
import { useWords } from "../words";
import { type Challenge, type Market, stakesApi } from "./api";
import { MarketState, Odds } from "./Betting";
import { ChallengeList } from "./ChallengeList";
import { Frame } from "./Frame";
import { Paged } from "./lists";
import { Subject } from "./parts";

interface Props<T> {
  names: Record<T & string, string>;
  value: T | undefined;
  onChange: (value: T | undefined) => void;
}

function Filter<T extends string>({ names, value, onChange }: Props<T>): ReactNode {
  const { filter } = useWords().stakes;
  const options = Object.entries<string>({ all: filter.all, ...names }).map(([value, label]) => ({
    value,
    label,
  }));
  return (
    <Choice
      quiet
      legend={filter.legend}
      value={value ?? "all"}
      onChange={(chosen) => onChange(chosen === "all" ? undefined : (chosen as T))}
      options={options}
    />
  );
}

export function MarketsPage(): ReactNode {
  const { places, markets: words, filter } = useWords().stakes;
  const [status, setStatus] = useState<Market["status"]>();
  return (
    <Frame title={places.markets} intro={words.intro}>
      <Filter names={words.filters} value={status} onChange={setStatus} />
      <Paged
        name={`markets ${status}`}
        load={(offset) => stakesApi.markets(offset, status)}
        empty={status ? filter.none : words.none}
      >
        {({ markets }) => (
          <ul className="stack">
            {markets.map((market) => (
              <li key={market.id} className="card stack">
                <Subject subject={market.subject} href={`/markets/${market.id}`} />
                <Odds market={market} />
                <MarketState market={market} />
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Frame>
  );
}

export function ChallengesPage(): ReactNode {
  const { places, challenges: words, filter } = useWords().stakes;
  const [status, setStatus] = useState<Challenge["status"]>();
  return (
    <Frame title={places.challenges} intro={words.intro}>
      <Filter names={words.filters} value={status} onChange={setStatus} />
      <Paged
        name={`challenges ${status}`}
        load={(offset) => stakesApi.challenges(offset, status)}
        empty={status ? filter.none : words.none}
      >
        {({ challenges }) => <ChallengeList challenges={challenges} />}
      </Paged>
    </Frame>
  );
}
