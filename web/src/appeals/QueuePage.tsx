import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { hasRole, useMe } from "../account/me";
import { Require } from "../account/Require";
import { day, fromNow, percent } from "../lib/format";
import { useNow, useTitle } from "../lib/hooks";
import { Facts } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/States";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";
import { appealsApi, type Decision, type ReviewItem, type ReviewQueue } from "./api";
import { DecisionForm } from "./DecisionForm";
import { ClaimLink, Sources } from "./parts";
import { RetrialRecord } from "./RetrialCard";
import { Reviewers } from "./Reviewers";

function Dispute({ dispute }: { dispute: NonNullable<ReviewItem["dispute"]> }): ReactNode {
  const { appeals, locale } = useWords();
  const words = appeals.queue;
  const now = useNow(60_000);
  return (
    <>
      <p className="row">
        {words.proposed}
        <VerdictLabel outcome={dispute.proposed_verdict} />
      </p>
      {dispute.explanation && (
        <blockquote className="reviewer-words" dir="auto">
          {dispute.explanation}
        </blockquote>
      )}
      <Sources links={dispute.sources} />
      <Facts
        facts={[
          words.tally(dispute.tally.challenger.voters, dispute.tally.verdict.voters),
          words.lapses(fromNow(Date.parse(dispute.review_ends_at) - now, locale)),
          <Link key="challenge" href={`/challenges/${dispute.challenge_id}`}>
            {words.toChallenge}
          </Link>,
        ]}
      />
    </>
  );
}

function Matter({
  item,
  onDecided,
}: {
  item: ReviewItem;
  onDecided: (decision: Decision) => unknown;
}): ReactNode {
  const { appeals, game, stakes, locale } = useWords();
  const hasConfidence = item.verdict !== "unverifiable";
  return (
    <li className="card stack">
      <div className="row spread">
        <VerdictLabel outcome={item.verdict} />
        <span className="tag">{appeals.queue.kinds[item.kind]}</span>
      </div>
      <ClaimLink report={item.report_id} text={item.text} />
      <Facts
        facts={[
          game.topics[item.topic],
          day(item.since, locale),
          hasConfidence && item.confidence !== null && stakes.confidence(percent(item.confidence)),
        ]}
      />
      {item.dispute && <Dispute dispute={item.dispute} />}
      {item.appeal_id && <RetrialRecord id={item.appeal_id} />}
      <DecisionForm item={item} onDecided={onDecided} />
    </li>
  );
}

function Queue(): ReactNode {
  const { appeals, game } = useWords();
  const words = appeals.queue;
  const { person } = useMe();
  const { data, error, mutate } = useSWR<ReviewQueue, unknown>("reviews", appealsApi.queue, {
    dedupingInterval: 0,
  });
  const [decided, setDecided] = useState<Decision>();
  useTitle(words.title);
  if (!data) return <Pending error={error} retry={mutate} />;
  const topics = data.topics.map((topic) => game.topics[topic]).join(", ");
  async function note(decision: Decision): Promise<void> {
    setDecided(decision);
    await mutate();
  }
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{words.title}</h1>
        <p className="muted">
          {topics ? words.lede(topics) : words.noTopics} <Link href="/reviews/log">{appeals.log.title}</Link>
        </p>
      </header>
      {decided && <Notice role="status">{words.signed(decided.number)}</Notice>}
      {data.reviews.length === 0 ? (
        <p className="card muted">{words.empty}</p>
      ) : (
        <ul className="stack">
          {data.reviews.map((item) => (
            <Matter key={item.id} item={item} onDecided={note} />
          ))}
        </ul>
      )}
      {data.has_more && <p className="muted">{words.more}</p>}
      {hasRole(person, "admin") && <Reviewers />}
    </div>
  );
}

export function QueuePage(): ReactNode {
  return (
    <Require role="reviewer">
      <Queue />
    </Require>
  );
}
