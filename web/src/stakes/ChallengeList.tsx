import type { ReactNode } from "react";

import { Facts } from "../ui/Lines";
import { useWords } from "../words";
import type { Challenge } from "./api";
import { useFigures } from "./figures";
import { Deadline, Subject } from "./parts";

/** Where a challenge stands, and until when. */
export function ChallengeState({ challenge }: { challenge: Challenge }): ReactNode {
  const words = useWords().stakes.challenge;
  const { status, voting_ends_at, review_ends_at } = challenge;
  return (
    <p className="row">
      <strong>{words.states[status]}</strong>
      {status === "voting" && <Deadline at={voting_ends_at} says={words.votingEndsIn} />}
      {status === "disputed" && review_ends_at && <Deadline at={review_ends_at} says={words.reviewEndsIn} />}
    </p>
  );
}

export function ChallengeList({ challenges }: { challenges: Challenge[] }): ReactNode {
  const { stakes } = useWords();
  const words = stakes.challenge;
  const { money } = useFigures();
  return (
    <ul className="stack">
      {challenges.map((challenge) => {
        const { id, subject, challenger, stake, currency, tally, my_vote } = challenge;
        return (
          <li key={id} className="card stack">
            <Subject subject={subject} href={`/challenges/${id}`} />
            <div>
              <ChallengeState challenge={challenge} />
              <Facts
                facts={[
                  words.by(challenger.name ?? stakes.nameless, money(stake, currency)),
                  stakes.vote.voters(tally.verdict.voters + tally.challenger.voters),
                  my_vote && stakes.vote.cast[my_vote.side],
                ]}
              />
            </div>
          </li>
        );
      })}
    </ul>
  );
}
