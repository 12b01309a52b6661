import { type FormEvent, type ReactNode, useState } from "react";
import { useLocation } from "wouter";

import type { Verdict } from "../api/types";
import { useAction } from "../lib/hooks";
import { keep, useKept } from "../lib/storage";
import { linksIn, webAddress } from "../lib/text";
import { Choice } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { Lines } from "../ui/Lines";
import { VERDICTS } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { challengeReturn, DECIMALS, readAmount } from "./amounts";
import {
  type ChallengeRequest,
  type Currency,
  type Rules,
  stakesApi,
  useOnce,
  type VerdictStakes,
} from "./api";
import { AmountField, Field } from "./fields";
import { useFigures } from "./figures";
import { Sums } from "./parts";
import { solApi, useSol } from "./solana/api";
import { BeforeStaking } from "./solana/WalletCard";

interface Props {
  on: VerdictStakes;
  rules: Rules;
}

/** All that a stake can come to, said before it is made. */
function Terms({ on, rules, stake, currency }: Props & { stake?: number; currency: Currency }): ReactNode {
  const { terms } = useWords().stakes.challenging;
  const { money, number, span } = useFigures();
  const { fee, payout } = challengeReturn(stake ?? 0, on.multiplier, rules.fee_percent, DECIMALS[currency]);
  const retrialAbove = currency === "sol" ? rules.sol_retrial_above : rules.retrial_above;
  return (
    <>
      <div role="status" className="stake-preview">
        {stake !== undefined && (
          <Sums
            sums={[
              [terms.ifWon, money(payout, currency)],
              [terms.fee, money(fee, currency)],
              [terms.ifLost, money(stake, currency)],
            ]}
          />
        )}
      </div>
      <Lines
        title={terms.title}
        lines={[
          terms.pays(number(on.multiplier), number(rules.fee_percent)),
          terms.vote(span(rules.vote_seconds), rules.quorum),
          terms.retrial(money(retrialAbove, currency)),
          terms.final,
        ]}
      />
    </>
  );
}

/** What is typed outlives a reload, until the challenge is open. */
export function ChallengeForm({ on, rules }: Props): ReactNode {
  const { solana, stakes, verdict } = useWords();
  const words = stakes.challenging;
  const { report_id, claim_id, revision } = on.subject;
  const kept = `challenge.${report_id}.${claim_id}`;
  const [draft, setDraft] = useKept("sessionStorage", kept, { explanation: "", sources: "", stake: "" });
  const [proposed, propose] = useState<Verdict>(on.subject.verdict === "true" ? "false" : "true");
  const offer = useSol();
  const [currency, setCurrency] = useState<Currency>("play");
  const [isTried, setTried] = useState(false);
  const [, go] = useLocation();
  const action = useAction();
  const once = useOnce();
  const field = (name: keyof typeof draft) => ({
    value: draft[name],
    onChange: (value: string) => setDraft({ ...draft, [name]: value }),
  });

  const limits =
    currency === "sol"
      ? { decimals: DECIMALS.sol, least: rules.sol_min_stake, most: rules.sol_max_stake }
      : { decimals: DECIMALS.play, least: rules.min_stake, most: rules.max_stake, balance: on.balance };
  const read = readAmount(draft.stake, limits);
  const stake = typeof read === "number" ? read : undefined;
  const explanation = draft.explanation.trim();
  const length = Array.from(explanation).length;
  const sources = linksIn(draft.sources);
  const stray = sources.find((source) => !webAddress(source));
  const faults = {
    explanation: length < rules.min_explanation_chars && words.tooShort(rules.min_explanation_chars - length),
    sources: stray
      ? words.notALink(stray)
      : sources.length < rules.min_sources && words.tooFew(rules.min_sources),
  };
  const request: ChallengeRequest | undefined =
    stake === undefined || faults.explanation || faults.sources
      ? undefined
      : { report_id, claim_id, revision, stake, sources, explanation, proposed_verdict: proposed };

  async function open(challenge: ChallengeRequest): Promise<void> {
    // A stake in SOL may yet lapse or be sent back, so its draft is kept.
    if (currency === "sol") return go(`/stake/${(await solApi.order(challenge)).id}`);
    const { id } = await once(challenge, (key) => stakesApi.open(challenge, key));
    keep("sessionStorage", kept, undefined);
    go(`/challenges/${id}`);
  }

  function send(event: FormEvent): void {
    event.preventDefault();
    setTried(true);
    if (request) action.run(() => open(request));
  }

  return (
    <form className="stack" onSubmit={send}>
      <Choice
        legend={words.proposed}
        value={proposed}
        onChange={propose}
        options={VERDICTS.filter((each) => each !== on.subject.verdict).map((value) => ({
          value,
          label: verdict.outcomes[value],
        }))}
      />
      <Field
        label={words.explanation}
        hint={words.explanationHint(rules.min_explanation_chars, length)}
        fault={isTried && faults.explanation}
        rows={5}
        {...field("explanation")}
      />
      <Field
        label={words.sources}
        hint={words.sourcesHint(rules.min_sources)}
        fault={isTried && faults.sources}
        rows={3}
        {...field("sources")}
      />
      {offer && (
        <Choice
          legend={solana.currency}
          value={currency}
          onChange={setCurrency}
          options={[
            { value: "play", label: stakes.playMoney },
            { value: "sol", label: "SOL" },
          ]}
        />
      )}
      {offer && currency === "sol" && <BeforeStaking offer={offer} />}
      <AmountField label={words.stake} {...field("stake")} {...{ limits, currency, read, isTried }} />
      <Terms {...{ on, rules, stake, currency }} />
      <Failure error={action.error} />
      <p role="alert" className="small stake-fault">
        {isTried && !request && words.incomplete}
      </p>
      <div>
        <button className="button primary" aria-busy={action.busy}>
          {currency === "sol" ? solana.goOn : words.send}
        </button>
      </div>
    </form>
  );
}
