import { ArrowLeft, ArrowRight, Swords, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import useSWR from "swr";
import { Link, useLocation } from "wouter";

import { ensurePlayer, useMe } from "../account/me";
import { isGone } from "../api/client";
import { useOwnClass } from "../classes/api";
import { day } from "../lib/format";
import { useAction, useTitle } from "../lib/hooks";
import { ShareLink } from "../report/Publishing";
import { type Challenge, FRIENDS_MS, type SetCase, sets, type SetView } from "../sets/api";
import { Calls, ChallengeButton } from "../sets/Friends";
import { Call, outcomeOfGuess, Progress } from "../sets/Marks";
import { nextCase, pathOf } from "../sets/next";
import { Confirm } from "../ui/Confirm";
import { Failure } from "../ui/Failure";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/States";
import { VerdictLabel } from "../ui/VerdictLabel";
import { useLanguage, useWords } from "../words";

function CaseRow({ set, which, place }: { set: SetView; which: SetCase; place: number }): ReactNode {
  const words = useWords().sets;
  const { answer, prediction, first_guess: first, stage } = which;
  const { challenge } = set;
  return (
    <li className="card set-case">
      <p className="row">
        <span className="label">{words.caseNumber(place + 1, set.cases.length)}</span>
        {answer ? (
          <VerdictLabel outcome={outcomeOfGuess(answer)} />
        ) : (
          <span className="tag">{words.stages[stage]}</span>
        )}
      </p>
      <Link href={pathOf(set.summary.id, which.id)} className="prose" lang={which.language} dir="auto">
        {which.claim}
      </Link>
      {challenge?.has_joined ? (
        <Calls challenge={challenge} place={place} own={prediction} answer={answer} />
      ) : (
        (first ?? prediction) && (
          <dl className="set-calls">
            {(
              [
                [words.firstGuess, first],
                [words.prediction, prediction],
              ] as const
            ).map(
              ([name, call]) =>
                call && (
                  <div key={name}>
                    <dt>{name}</dt>
                    <dd>
                      <Call call={call} answer={answer} />
                    </dd>
                  </div>
                ),
            )}
          </dl>
        )
      )}
    </li>
  );
}

/** How the reader stands against each friend, on the cases that both have called. */
function Scores({ set, challenge }: { set: SetView; challenge: Challenge }): ReactNode {
  const { friends } = useWords().sets;
  if (challenge.rivals.length === 0) return <p className="muted">{friends.nobodyYet}</p>;
  return (
    <ul aria-live="polite">
      {challenge.rivals.map(({ name, calls }, at) => {
        const shared = set.cases.flatMap(({ prediction, answer }, place) => {
          const theirs = calls[place]?.prediction;
          return theirs ? [[prediction?.verdict === answer, theirs.verdict === answer]] : [];
        });
        const right = (side: number): number => shared.filter((both) => both[side]).length;
        const rival = name ?? friends.nameless(at + 1);
        return (
          <li key={at} className="prose">
            {shared.length > 0 ? friends.score(right(0), rival, right(1)) : friends.joined(rival)}
          </li>
        );
      })}
    </ul>
  );
}

function Invitation({ set, challenge }: { set: SetView; challenge: Challenge }): ReactNode {
  const { sets: words, locale } = useWords();
  const { friends } = words;
  return (
    <section className="card stack">
      <h2>{friends.calls}</h2>
      <Scores set={set} challenge={challenge} />
      <h3 className="label">{friends.invite}</h3>
      {set.url ? (
        <ShareLink url={set.url} />
      ) : (
        <>
          <ShareLink url={new URL(pathOf(set.summary.id), location.href).href} />
          <Notice>{words.onlyHere}</Notice>
        </>
      )}
      {challenge.expires_at && (
        <p className="small muted">{friends.expires(day(challenge.expires_at, locale))}</p>
      )}
    </section>
  );
}

export function SetPage({ id }: { id: string }): ReactNode {
  const words = useWords().sets;
  const [language] = useLanguage();
  const [, navigate] = useLocation();
  const action = useAction();
  const ownClass = useOwnClass();
  const {
    data: set,
    error,
    mutate,
  } = useSWR<SetView, unknown>(["set", id, language, useMe().person?.id], () => sets.view(id, language), {
    dedupingInterval: 0,
    keepPreviousData: true,
    refreshInterval: pollFriends,
  });
  useTitle(set ? words.kinds[set.summary.kind] : words.hub.title);
  if (!set || isGone(error)) return <Pending error={error} retry={mutate} gone={words.gone} />;
  const { summary, challenge } = set;
  const next = nextCase(set);
  const isInvited = challenge?.has_joined === false;
  const isListed = summary.kind !== "friend" && summary.kind !== "community";

  async function accept(): Promise<void> {
    await ensurePlayer();
    const joined = await sets.join(id, language);
    const first = nextCase(joined);
    if (first) navigate(pathOf(id, first.id));
    else await mutate();
  }

  return (
    <div className="page narrow stack loose">
      <header className="stack">
        <Link href={ownClass ? `/classes/${ownClass.id}` : "/play"} className="small with-icon">
          <ArrowLeft />
          {ownClass?.name ?? words.hub.title}
        </Link>
        <p className="label">
          {isInvited ? words.friends.invited(challenge.challenger) : words.kinds[summary.kind]}
        </p>
        <h1 dir="auto">{summary.title}</h1>
        {summary.status === "failed" ? (
          <Notice tone="danger" title={words.statuses.failed}>
            {summary.description}
          </Notice>
        ) : (
          <>
            <p className="muted" dir="auto">
              {summary.description} {words.about[summary.kind]}
            </p>
            <Progress set={summary} />
          </>
        )}
        {summary.status === "preparing" && <progress aria-label={words.statuses.preparing} />}
      </header>
      <div className="row set-actions">
        {isInvited && summary.status !== "failed" && (
          <button
            type="button"
            className="button primary"
            aria-busy={action.busy}
            onClick={() => action.run(accept)}
          >
            <Swords />
            {words.friends.accept}
          </button>
        )}
        {next && !isInvited && (
          <Link href={pathOf(id, next.id)} className="button primary">
            {summary.begun > 0 ? words.goOn : words.start}
            <ArrowRight />
          </Link>
        )}
        {isListed && <ChallengeButton on={{ set_id: id }} />}
        <Failure error={action.error} />
      </div>
      {challenge?.has_joined && summary.status !== "failed" && <Invitation set={set} challenge={challenge} />}
      {summary.is_open && set.cases.length === 0 && <Notice>{words.noCases}</Notice>}
      <ol className="stack">
        {set.cases.map((which, place) => (
          <CaseRow key={which.id} set={set} which={which} place={place} />
        ))}
      </ol>
      {summary.is_model_labelled && <p className="small muted">{words.answer.givers.model}</p>}
      {set.may_delete && (
        <div>
          <Confirm
            label={challenge ? words.friends.delete : words.delete}
            icon={<Trash2 />}
            className="link quiet"
            work={() => sets.delete(id).then(() => navigate("/play"))}
          >
            <p>{words.deleteWarning}</p>
          </Confirm>
        </div>
      )}
    </div>
  );
}

function pollFriends(set?: SetView): number {
  // An interval of 0 ends the asking for good, so no answer yet is not 0.
  return !set || set.challenge ? FRIENDS_MS : 0;
}
