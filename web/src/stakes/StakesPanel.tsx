import { Gavel } from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link } from "wouter";

import { isGone } from "../api/client";
import { useInstall } from "../api/hooks";
import { useWords } from "../words";
import { stakesApi, useFresh, useRules, type VerdictStakes } from "./api";
import { Betting } from "./Betting";
import { ChallengeForm } from "./ChallengeForm";
import { ChallengeState } from "./ChallengeList";
import { useFigures } from "./figures";
import { Loaded } from "./lists";
import { Deadline, PlayMoney } from "./parts";
import { Refusal } from "./Refusal";

interface Props {
  reportId: string;
  claimId: string;
  /** Called when the verdict has been corrected while the page was open. */
  onChange: () => unknown;
}

function Challenging({ on }: { on: VerdictStakes }): ReactNode {
  const words = useWords().stakes.challenging;
  const { number } = useFigures();
  const rules = useRules();
  const [isOpen, setOpen] = useState(false);
  const isVoting = on.challenges.some(({ status }) => status === "voting");
  return (
    <div className="stack">
      <h3 className="label">{words.title}</h3>
      {on.challenges.map((challenge) => (
        <div key={challenge.id} className="row spread">
          <ChallengeState challenge={challenge} />
          <Link
            href={`/challenges/${challenge.id}`}
            className={challenge.status === "voting" ? "button primary" : "button"}
          >
            {challenge.may_vote.allowed ? words.toVote : words.toChallenge}
          </Link>
        </div>
      ))}
      {!isVoting && <Refusal permit={on.may_challenge} act="challenge" />}
      {on.may_challenge.allowed && (
        <>
          <p>
            {words.invitation(number(on.multiplier))}{" "}
            <span className="block">
              <Deadline at={on.window_ends_at} says={words.windowEndsIn} />
            </span>
          </p>
          <div>
            <button type="button" className="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
              <Gavel />
              {words.start}
            </button>
          </div>
          {isOpen && rules && <ChallengeForm on={on} rules={rules} />}
        </>
      )}
    </div>
  );
}

function Panel({ reportId, claimId, onChange }: Props): ReactNode {
  const { stakes } = useWords();
  const on = useFresh(["verdict-stakes", reportId, claimId], () => stakesApi.onVerdict(reportId, claimId));
  const revision = on.data?.subject.revision;
  const seen = useRef(revision);
  useEffect(() => {
    if (seen.current !== undefined && seen.current !== revision) void onChange();
    seen.current = revision;
  }, [revision, onChange]);
  if (isGone(on.error)) return null;
  return (
    <section className="card stack ruled stakes-panel">
      <h2>{stakes.panel}</h2>
      <Loaded from={on}>
        {(data) => (
          <>
            {data.market && (
              <div className="stack">
                <div className="row spread">
                  <h3 className="label">{stakes.market.title}</h3>
                  <PlayMoney />
                </div>
                <Betting market={data.market} balance={data.balance} onChange={on.mutate} />
              </div>
            )}
            <Challenging on={data} />
          </>
        )}
      </Loaded>
    </section>
  );
}

/** Bets and challenges on one claim of a published report. */
export default function StakesPanel(props: Props): ReactNode {
  return useInstall()?.classroom === false && <Panel {...props} />;
}
