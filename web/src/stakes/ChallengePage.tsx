import type { ReactNode } from "react";
import { Link } from "wouter";

import { RetrialCard } from "../appeals/RetrialCard";
import { webAddress } from "../lib/text";
import { Failure } from "../ui/Failure";
import { Facts, Lines } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { OutLink } from "../ui/OutLink";
import { Pending } from "../ui/States";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { type Challenge, stakesApi, useFresh } from "./api";
import { ChallengeState } from "./ChallengeList";
import { useFigures } from "./figures";
import { Frame } from "./Frame";
import { ReportLink, Subject, Sums } from "./parts";
import { BridgingCard, Voting } from "./Voting";

function Outcome({ challenge }: { challenge: Challenge }): ReactNode {
  const { stakes } = useWords();
  const words = stakes.challenge;
  const { money } = useFigures();
  const { status, reason, currency } = challenge;
  if (status === "voting") return challenge.subject.corrected && <Notice>{words.overtaken}</Notice>;
  const stake = money(challenge.stake, currency);
  const outcomes = {
    disputed: words.outcomes.disputed(challenge.bloc_voters),
    won: words.outcomes.won(money(challenge.payout, currency)),
    lost: words.outcomes.lost(stake),
    refunded: words.outcomes.refunded(stake),
  };
  return (
    <Notice tone={status === "disputed" ? "caution" : "note"}>
      {reason && words.reasons[reason]} {outcomes[status]}
    </Notice>
  );
}

function Case({ challenge }: { challenge: Challenge }): ReactNode {
  const { stakes } = useWords();
  const words = stakes.challenge;
  const { terms } = stakes.challenging;
  const { money, moment } = useFigures();
  const { challenger, currency, explanation } = challenge;
  return (
    <section className="card stack">
      <header>
        <h2>{words.argument}</h2>
        <Facts facts={[challenger.name ?? stakes.nameless, moment(challenge.opened_at)]} />
      </header>
      <p className="row small muted">
        {stakes.challenging.proposed}
        <VerdictLabel outcome={challenge.proposed_verdict} />
      </p>
      <p className={explanation ? "prose" : "muted"} dir="auto">
        {explanation ?? words.removed}
      </p>
      <Lines
        title={stakes.challenging.sources}
        lines={challenge.sources.map((source) => (
          <OutLink key={source} href={source}>
            {webAddress(source)?.href ?? source}
          </OutLink>
        ))}
      />
      {explanation && challenge.status === "voting" && <p className="small muted">{words.unchecked}</p>}
      <Sums
        rows
        sums={[
          [stakes.challenging.stake, money(challenge.stake, currency)],
          [words.payout, money(challenge.payout, currency)],
          [terms.fee, money(challenge.fee, currency)],
        ]}
      />
    </section>
  );
}

function Reasons({ reasons }: { reasons: Challenge["reasons"] }): ReactNode {
  const words = useWords().stakes.vote;
  if (reasons.length === 0) return null;
  return (
    <section className="card stack">
      <h2>{words.reasons}</h2>
      {(["verdict", "challenger"] as const).map((side) => (
        <Lines
          key={side}
          title={words.sides[side]}
          lines={reasons.flatMap((reason, index) =>
            reason.side === side ? <bdi key={index}>{reason.text}</bdi> : [],
          )}
        />
      ))}
    </section>
  );
}

export function ChallengePage({ id }: { id: string }): ReactNode {
  const { stakes } = useWords();
  const words = stakes.challenge;
  const { data: challenge, error, mutate } = useFresh(["challenge", id], () => stakesApi.challenge(id));
  if (!challenge) return <Pending error={error} retry={mutate} gone={words.gone} />;
  const { subject } = challenge;
  return (
    <Frame title={words.title} isReal={challenge.currency === "sol"}>
      <Failure error={error} />
      <section className="card stack">
        <Subject subject={subject} />
        <ChallengeState challenge={challenge} />
        <div role="status" className="stake-preview">
          <Outcome challenge={challenge} />
        </div>
        <div className="row">
          <ReportLink subject={subject} label={subject.corrected ? words.toCorrection : undefined} />
          {challenge.market_id && (
            <Link href={`/markets/${challenge.market_id}`} className="button">
              {words.toMarket}
            </Link>
          )}
        </div>
      </section>
      <Case challenge={challenge} />
      {challenge.has_retrial && !subject.withdrawn && <RetrialCard id={id} />}
      <Voting challenge={challenge} onChange={mutate} />
      <BridgingCard bridging={challenge.bridging} />
      <Reasons reasons={challenge.reasons} />
    </Frame>
  );
}
