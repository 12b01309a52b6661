import "./game.css";

import type { ReactNode } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { useMe } from "../account/me";
import { useInstall } from "../api/hooks";
import { day } from "../lib/format";
import { useTitle } from "../lib/hooks";
import { Facts } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { Interlude, Missing, Pending } from "../ui/States";
import { useWords } from "../words";
import { type Dashboard, gameApi } from "./api";
import { Badges } from "./Badges";
import { accuracy, signed } from "./figures";
import { Literacy, Meters } from "./Literacy";
import { WeakSpot } from "./WeakSpot";

function WaysToPlay(): ReactNode {
  const { dashboard } = useWords().game;
  return (
    <p className="row">
      <Link href="/play" className="button primary">
        {dashboard.playASet}
      </Link>
      <Link href="/" className="button">
        {dashboard.tryAClaim}
      </Link>
    </p>
  );
}

function Totals({ results }: { results: Dashboard }): ReactNode {
  const { game, locale } = useWords();
  const words = game.dashboard;
  const { rank, is_listed: isListed } = results;
  const figures = [
    [game.orders.points, results.points.toLocaleString(locale), words.ranked(results.ranked_points)],
    [
      game.orders.accuracy,
      accuracy(results.accuracy),
      game.outOf(results.accuracy.right, results.accuracy.cases),
    ],
    [game.orders.streak, results.streak, words.best(results.best_streak)],
    [game.board.rank, rank?.toLocaleString(locale) ?? "–", isListed ? game.periods.all : game.board.unlisted],
  ] as const;
  return (
    <dl className="figures card">
      {figures.map(([name, figure, note]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
          <dd className="small muted">{note}</dd>
        </div>
      ))}
    </dl>
  );
}

function Practice({ results }: { results: Dashboard }): ReactNode {
  const { practice, dashboard } = useWords().game;
  return (
    <section className="card stack lines">
      <h2>{practice.title}</h2>
      {results.weak_spots.length === 0 ? (
        <p className="muted">{practice.none}</p>
      ) : (
        <ul>
          {results.weak_spots.map((spot, at) => (
            <li key={at}>
              <WeakSpot spot={spot} />
            </li>
          ))}
        </ul>
      )}
      <WaysToPlay />
      <p className="small muted">{dashboard.left(results.ranked_cases_left)}</p>
    </section>
  );
}

function Breakdown({ results }: { results: Dashboard }): ReactNode {
  const { game, submission } = useWords();
  const words = game.dashboard;
  const parts = [
    [words.byTopic, results.topics.map((hits) => ({ name: game.topics[hits.topic], hits }))],
    [
      words.byTechnique,
      results.techniques.map((hits) => ({ name: submission.techniques[hits.technique], hits })),
    ],
  ] as const;
  return (
    <div className="pair">
      {parts.map(([title, rows]) => (
        <section key={title} className="card stack">
          <h2>{title}</h2>
          <p className="small muted">{rows.length > 0 ? words.unaided : words.nothingHere}</p>
          {rows.length > 0 && <Meters rows={rows} />}
        </section>
      ))}
    </div>
  );
}

function Recent({ recent }: Pick<Dashboard, "recent">): ReactNode {
  const { game, locale } = useWords();
  const words = game.dashboard;
  return (
    <details className="card disclosure">
      <summary>{words.recent}</summary>
      <ul className="entries">
        {recent.map(({ at, origin, topic, points, is_right: isRight, unranked }) => (
          <li key={at} data-sign={Math.sign(points)}>
            <div>
              {words.origins[origin]}
              <Facts
                facts={[
                  day(at, locale),
                  game.topics[topic],
                  isRight === null ? game.points.unsettled : unranked && game.unranked[unranked],
                ]}
              />
            </div>
            <strong className="unbroken">{signed(points)}</strong>
          </li>
        ))}
      </ul>
    </details>
  );
}

export default function DashboardPage(): ReactNode {
  const { game, account } = useWords();
  const words = game.dashboard;
  const { person, error: unknown, reload } = useMe();
  const install = useInstall();
  const { data, error, mutate } = useSWR<Dashboard, unknown>(
    person?.is_banned === false ? ["dashboard", person.id] : null,
    gameApi.dashboard,
    { dedupingInterval: 0 },
  );
  useTitle(words.title);
  if (person === undefined) return <Pending error={unknown} retry={reload} />;
  if (person?.is_banned) return <Missing {...account.needs.banned} />;
  if (person && !data) return <Pending error={error} retry={mutate} />;
  if (!data || (data.recent.length === 0 && !data.badges.some((badge) => badge.progress > 0)))
    return (
      <Interlude title={words.empty.title}>
        <p className="muted">{words.empty.text}</p>
        <WaysToPlay />
      </Interlude>
    );
  return (
    <div className="page narrow stack loose">
      <header className="row spread">
        <h1>{words.title}</h1>
        {!install?.classroom && <Link href="/leaderboard">{words.toBoards}</Link>}
      </header>
      {person?.kind === "guest" && (
        <Notice>
          {words.guest} <Link href="/sign-up?next=/dashboard">{words.signUp}</Link>
        </Notice>
      )}
      <Totals results={data} />
      <Literacy {...data} />
      <Practice results={data} />
      <Breakdown results={data} />
      <Badges badges={data.badges} />
      {data.recent.length > 0 && <Recent recent={data.recent} />}
    </div>
  );
}
