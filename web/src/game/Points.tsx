import "./game.css";

import type { ReactNode } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { useMe } from "../account/me";
import { api } from "../api";
import { Failure } from "../ui/Failure";
import { Facts } from "../ui/Lines";
import { useWords } from "../words";
import type { Award } from "./api";
import { Medal } from "./Badges";
import { signed } from "./figures";

/** What an attempt won, and why. */
export function Points({ award }: { award: Award }): ReactNode {
  const { game } = useWords();
  const isPupil = useMe().person?.kind === "pupil";
  const { points, bonus, is_right: isRight, first_guess: first, prediction, truth, streak } = award;
  const words = game.points;
  const how = prediction.confidence === "high" ? words.sure : words.plain;
  const instinct = first && truth && (first.verdict === truth ? words.firstRight : words.firstWrong);
  return (
    <section className="card points enter" aria-label={words.title} data-sign={Math.sign(points)}>
      <p className="points-won">
        {signed(points)} <span className="label">{words.unit}</span>
      </p>
      <div className="stack">
        <div>
          <p>
            <strong>{isRight === null ? words.unsettled : isRight ? how.right : how.wrong}</strong>
          </p>
          <Facts
            facts={[
              bonus > 0 && words.cited(signed(bonus)),
              instinct,
              isRight && streak > 1 && words.streak(streak),
              award.is_ranked && !isPupil && words.ranked,
            ]}
          />
          {truth && award.unranked && <p className="small muted">{game.unranked[award.unranked]}</p>}
        </div>
        {award.badges.length > 0 && (
          <ul className="medals">
            {award.badges.map((badge) => (
              <Medal key={`${badge.kind} ${badge.topic}`} badge={badge} isEarned>
                <span className="small muted">{words.newBadge}</span>
              </Medal>
            ))}
          </ul>
        )}
        <Link href="/dashboard" className="small">
          {words.toDashboard}
        </Link>
      </div>
    </section>
  );
}

/** What the reader won on one claim of a live case, once its trial has ended. */
export function Winnings({ caseId, claimId }: { caseId: string; claimId: string }): ReactNode {
  const { data, error } = useSWR<Award | undefined, unknown>(["award", caseId, claimId], async () =>
    (await api.case(caseId)).awards.find((award) => award.claim_id === claimId),
  );
  return data ? <Points award={data} /> : <Failure error={error} />;
}
