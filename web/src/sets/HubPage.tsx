import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";

import { useInstall } from "../api/hooks";
import { fromNow } from "../lib/format";
import { useNow, useTitle } from "../lib/hooks";
import { Notice } from "../ui/Notice";
import { Pending } from "../ui/States";
import { useWords } from "../words";
import { type Hub, type SetSummary, useHub } from "./api";
import { ChallengeForm } from "./Friends";
import { Progress, SetCards } from "./Marks";
import { pathOf } from "./next";

function Weekly({ hub, set }: { hub: Hub; set: SetSummary }): ReactNode {
  const { sets, locale } = useWords();
  const now = useNow(60_000);
  const isDone = set.played === set.cases;
  const unplayed = isDone ? [...hub.earlier, ...hub.themed].find((it) => it.played < it.cases) : undefined;
  return (
    <section className="card wood panelled set-weekly stack">
      <p className="label">{hub.is_rerun ? sets.hub.rerun : sets.hub.weekly}</p>
      <h2 dir="auto">{set.title}</h2>
      <p className="muted" dir="auto">
        {set.description || sets.balanced}
      </p>
      <Progress set={set} />
      <div className="row">
        <Link href={pathOf(set.id)} className={unplayed ? "button" : "button primary large"}>
          {isDone ? sets.review : set.begun > 0 ? sets.goOn : sets.hub.playWeekly}
          <ArrowRight />
        </Link>
        {unplayed && (
          <Link href={pathOf(unplayed.id)} className="button primary">
            {sets.hub.meanwhile(unplayed.title)}
          </Link>
        )}
        {hub.week_ends_at && (
          <span className="small muted">
            {sets.hub.nextWeek(fromNow(Date.parse(hub.week_ends_at) - now, locale))}
          </span>
        )}
      </div>
    </section>
  );
}

function Reputation({ hub }: { hub: Hub }): ReactNode {
  const { sets, locale } = useWords();
  const words = sets.reputation;
  return (
    <section className="card stack" aria-label={words.title}>
      <h2 className="label">{words.title}</h2>
      <p className="set-figure">{hub.reputation.toLocaleString(locale)}</p>
      <p className="small muted">{words.how}</p>
      {hub.unsettled.length > 0 && (
        <Notice>
          {words.unsettled}
          {hub.unsettled.map((set) => (
            <Link key={set.id} href={pathOf(set.id)} className="block" dir="auto">
              {set.title}
            </Link>
          ))}
        </Notice>
      )}
    </section>
  );
}

function Shelf({ title, text, children }: { title: string; text?: string; children: ReactNode }): ReactNode {
  return (
    <section className="stack">
      <header>
        <h2>{title}</h2>
        {text && <p className="muted">{text}</p>}
      </header>
      {children}
    </section>
  );
}

export function HubPage(): ReactNode {
  const { hub: words, friends } = useWords().sets;
  const { data: hub, error, mutate } = useHub();
  const install = useInstall();
  useTitle(words.title);
  if (!hub) return <Pending error={error} retry={mutate} />;
  const hasCommunity = hub.community.cases > 0;
  return (
    <div className="page set-hub stack loose">
      <header>
        <h1>{words.title}</h1>
        <p className="muted">{words.lede}</p>
      </header>
      <div className="set-top">
        {hub.weekly && <Weekly hub={hub} set={hub.weekly} />}
        <Reputation hub={hub} />
      </div>
      <Shelf title={words.themed}>
        <SetCards list={hub.themed} />
      </Shelf>
      <Shelf title={friends.title} text={friends.lede}>
        <ChallengeForm />
        {hub.friends.length > 0 && <SetCards list={hub.friends} />}
      </Shelf>
      {(hasCommunity || install?.publishing) && (
        <Shelf title={words.community} text={hasCommunity ? words.communityText : words.communityEmpty}>
          {hasCommunity && <SetCards list={[hub.community]} />}
        </Shelf>
      )}
      {hub.earlier.length > 0 && (
        <Shelf title={words.earlier}>
          <SetCards list={hub.earlier} />
        </Shelf>
      )}
    </div>
  );
}
