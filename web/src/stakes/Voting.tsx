import { type FormEvent, type ReactNode, useState } from "react";

import { useAction } from "../lib/hooks";
import { Choice } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { type Bridging, type Challenge, stakesApi, useOnce, type VoteSide, type VoteWeight } from "./api";
import { Field } from "./fields";
import { useFigures } from "./figures";
import { Contest, Sums } from "./parts";
import { Refusal } from "./Refusal";

const SIDES = ["verdict", "challenger"] as const;

export function Weight({ weight }: { weight: VoteWeight }): ReactNode {
  const words = useWords().stakes.vote.weight;
  const { number } = useFigures();
  const parts = ["base", "reputation", "expert", "record", "total"] as const;
  return <Sums rows sums={parts.map((part) => [words[part], number(weight[part])])} />;
}

interface Props {
  challenge: Challenge;
  onChange: () => Promise<unknown>;
}

function Ballot({ challenge, onChange }: Props): ReactNode {
  const { stakes, verdict } = useWords();
  const words = stakes.vote;
  const { number } = useFigures();
  const [side, setSide] = useState<VoteSide>();
  const [reason, setReason] = useState("");
  const action = useAction();
  const once = useOnce();
  const verdicts = { verdict: challenge.subject.verdict, challenger: challenge.proposed_verdict };

  function cast(event: FormEvent): void {
    event.preventDefault();
    if (!side) return;
    const vote = { side, reason: reason.trim() || undefined };
    action.run(() => once(vote, (key) => stakesApi.vote(challenge.id, vote, key)).then(() => onChange()));
  }

  return (
    <form className="stack" onSubmit={cast}>
      <Choice
        legend={words.question}
        look="cards"
        value={side}
        onChange={setSide}
        options={SIDES.map((value) => ({
          value,
          label: words.choices[value],
          hint: challenge.subject.corrected
            ? undefined
            : words.means[value](verdict.outcomes[verdicts[value]]),
          icon: <span />,
        }))}
      />
      <Field label={words.reason} hint={words.reasonHint} rows={2} value={reason} onChange={setReason} />
      {challenge.my_weight && (
        <details className="disclosure">
          <summary>{words.weighs(number(challenge.my_weight.total))}</summary>
          <Weight weight={challenge.my_weight} />
        </details>
      )}
      <Failure error={action.error} />
      <div className="row">
        <button className="button primary" disabled={!side} aria-busy={action.busy}>
          {words.send}
        </button>
        <span className="small muted">{words.final}</span>
      </div>
    </form>
  );
}

/** The count, and one's own part in it. */
export function Voting({ challenge, onChange }: Props): ReactNode {
  const words = useWords().stakes.vote;
  const { number, money } = useFigures();
  const { tally, quorum, my_vote: mine, may_vote, status } = challenge;
  const voters = tally.verdict.voters + tally.challenger.voters;
  const half = (side: VoteSide) => ({
    name: words.sides[side],
    weight: tally[side].weight,
    detail: words.tally(words.voters(tally[side].voters), number(tally[side].weight)),
  });
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      <Contest sides={[half("verdict"), half("challenger")]} />
      <p className="small muted">{words.quorum(voters, quorum)}</p>
      <div role="status" className="stake-preview">
        {mine && (
          <Notice title={`${words.cast[mine.side]}.`}>
            {mine.won == null ? words.weighs(number(mine.weight)) : mine.won ? words.won : words.lost}{" "}
            {!!mine.reward && words.reward(money(mine.reward))}
          </Notice>
        )}
      </div>
      {status === "voting" && !mine && <Refusal permit={may_vote} act="vote" />}
      {may_vote.allowed && <Ballot challenge={challenge} onChange={onChange} />}
    </section>
  );
}

/** Whether people who usually disagree agree on this one. */
export function BridgingCard({ bridging }: { bridging: Bridging | null | undefined }): ReactNode {
  const { bridging: words, vote } = useWords().stakes;
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      <p className="prose">{words.findings[bridging?.finding ?? "unknown"]}</p>
      {bridging?.camps.map(({ voters, for_challenger }, index) => {
        const half = (side: VoteSide, weight: number) => ({
          name: vote.sides[side],
          weight,
          detail: vote.voters(weight),
        });
        return (
          <div key={index}>
            <h3 className="label">{words.camp(index + 1)}</h3>
            <Contest sides={[half("verdict", voters - for_challenger), half("challenger", for_challenger)]} />
          </div>
        );
      })}
      <p className="small muted">
        {bridging?.camps.length ? words.basis(bridging.opposed, bridging.compared) : words.needs}{" "}
        {words.decidesNothing}
      </p>
    </section>
  );
}
