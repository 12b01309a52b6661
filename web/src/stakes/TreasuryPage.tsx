import { type ReactNode, useState } from "react";

import { Choice } from "../ui/Choice";
import { useWords } from "../words";
import { type Currency, stakesApi, useFresh } from "./api";
import { useFigures } from "./figures";
import { Frame } from "./Frame";
import { Ledger } from "./Ledger";
import { Loaded, Paged } from "./lists";
import { Sums } from "./parts";
import { useSol } from "./solana/api";
import { OnTheChain } from "./solana/Books";

export function TreasuryPage(): ReactNode {
  const { places, treasury: words, ledger, challenges, playMoney } = useWords().stakes;
  const { money, number } = useFigures();
  const [currency, setCurrency] = useState<Currency>("play");
  const treasury = useFresh(["treasury", currency], () => stakesApi.treasury(currency));
  const sol = useFresh(["treasury", "sol"], () => stakesApi.treasury("sol"), false).data;
  const hasSol = useSol() !== undefined || (sol !== undefined && sol.balance + sol.paid > 0);
  return (
    <Frame title={places.treasury} intro={words.intro} isReal={currency === "sol"}>
      {hasSol && (
        <Choice
          quiet
          legend={words.currency}
          value={currency}
          onChange={setCurrency}
          options={[
            { value: "play", label: playMoney },
            { value: "sol", label: "SOL" },
          ]}
        />
      )}
      <Loaded from={treasury}>
        {(data) => (
          <>
            <Sums
              sums={(["balance", "reserved", "available"] as const).map((sum) => [
                words.sums[sum],
                money(data[sum], currency),
              ])}
            />
            <div className="card">
              <Sums
                rows
                sums={[
                  [words.sums.headroom, money(data.headroom, currency)],
                  [words.sums.earned, money(data.earned, currency)],
                  [words.sums.paid, money(data.paid, currency)],
                  ...(["open", "won", "lost", "refunded"] as const).map((state): [string, string] => [
                    challenges.counts[state],
                    number(data.challenges[state]),
                  ]),
                ]}
              />
            </div>
          </>
        )}
      </Loaded>
      {currency === "sol" && <OnTheChain />}
      <section className="stack">
        <header>
          <h2>{ledger.title}</h2>
          <p className="small muted">{words.history}</p>
        </header>
        <Paged
          name={`treasury ${currency}`}
          load={(offset) => stakesApi.treasuryHistory(offset, currency)}
          empty={words.none}
        >
          {({ entries }) => <Ledger entries={entries} currency={currency} />}
        </Paged>
      </section>
    </Frame>
  );
}
