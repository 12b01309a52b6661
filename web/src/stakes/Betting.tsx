import { type FormEvent, type ReactNode, useState } from "react";

import { useAction } from "../lib/hooks";
import { Choice } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { Facts } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { betReturn, DECIMALS, readAmount } from "./amounts";
import { type Bet, type Market, type Position, type Rules, stakesApi, useOnce, useRules } from "./api";
import { AmountField } from "./fields";
import { useFigures } from "./figures";
import { Contest, Deadline } from "./parts";
import { Refusal } from "./Refusal";

export function Odds({ market }: { market: Market }): ReactNode {
  const words = useWords().stakes.market;
  const { money, number } = useFigures();
  const half = (position: Position) => {
    const { pool, bettors, odds } = market[position];
    const detail = odds == null ? words.noBets : words.pool(money(pool), bettors, number(odds));
    return { name: words.positions[position], weight: pool, detail };
  };
  return <Contest sides={[half("correct"), half("wrong")]} />;
}

/** Until when a market takes bets, or what became of it. */
export function MarketState({ market }: { market: Market }): ReactNode {
  const words = useWords().stakes.market;
  if (market.status === "open") return <Deadline at={market.closes_at} says={words.closesIn} />;
  if (market.settled_at && market.correct.pool + market.wrong.pool === 0)
    return <strong className="small">{words.unused}</strong>;
  const outcome = market.status === "resolved" && market.outcome;
  const state = outcome ? words.outcomes[outcome] : words.states[market.status];
  return (
    <span className="small">
      <strong>{state}</strong> {market.reason && words.reasons[market.reason]}
    </span>
  );
}

export function BetFacts({ bet }: { bet: Bet }): ReactNode {
  const words = useWords().stakes.market;
  const { money, moment } = useFigures();
  const fate = words.fates[bet.status](money(bet.payout ?? bet.potential_payout ?? bet.amount));
  return (
    <Facts
      facts={[
        words.yourBet(money(bet.amount), words.positions[bet.position]),
        <strong key="fate" className="bet-fate" data-fate={bet.status}>
          {fate}
        </strong>,
        moment(bet.placed_at),
      ]}
    />
  );
}

interface Props {
  market: Market;
  balance: number | null | undefined;
  onChange: () => Promise<unknown>;
}

function BetForm({ market, balance, onChange, rules }: Props & { rules: Rules }): ReactNode {
  const words = useWords().stakes.market;
  const { money } = useFigures();
  const [position, setPosition] = useState<Position>();
  const [text, setText] = useState("");
  const [isTried, setTried] = useState(false);
  const action = useAction();
  const once = useOnce();
  const limits = { decimals: DECIMALS.play, least: 0.01, most: rules.max_bet, balance };
  const amount = readAmount(text, limits);
  const bet = position && typeof amount === "number" ? { position, amount } : undefined;
  const otherPool = market[position === "correct" ? "wrong" : "correct"].pool;

  function place(event: FormEvent): void {
    event.preventDefault();
    setTried(true);
    if (!bet) return;
    action.run(async () => {
      await once(bet, (key) => stakesApi.bet(market.id, bet, key));
      setText("");
      setTried(false);
      await onChange();
    });
  }

  return (
    <form className="stack" onSubmit={place}>
      <div className="options">
        <div>
          <Choice
            legend={words.side}
            value={position}
            onChange={setPosition}
            options={(["correct", "wrong"] as const).map((value) => ({
              value,
              label: words.positions[value],
            }))}
          />
          <p role="alert" className="small stake-fault">
            {isTried && !position && words.pickSide}
          </p>
        </div>
        <AmountField
          label={words.amount}
          value={text}
          onChange={setText}
          {...{ limits, isTried }}
          read={amount}
        />
      </div>
      <div role="status" className="stake-preview">
        {bet && (
          <Notice>
            {otherPool > 0
              ? words.wouldPay(money(betReturn(bet.amount, market[bet.position].pool, otherPool)))
              : words.noOtherSide}
          </Notice>
        )}
      </div>
      <p className="small muted">{words.terms}</p>
      <Failure error={action.error} />
      <div>
        <button className="button primary" aria-busy={action.busy}>
          {words.place}
        </button>
      </div>
    </form>
  );
}

/** A market's odds, one's own bets in it, and the form for another. */
export function Betting(props: Props): ReactNode {
  const { market } = props;
  const rules = useRules();
  return (
    <>
      <Odds market={market} />
      <p>
        <MarketState market={market} />
      </p>
      <div aria-live="polite" className="stake-preview">
        {market.my_bets.map((bet) => (
          <BetFacts key={bet.id} bet={bet} />
        ))}
      </div>
      {market.status === "open" && <Refusal permit={market.may_bet} act="bet" />}
      {market.may_bet.allowed && rules && <BetForm {...props} rules={rules} />}
    </>
  );
}
