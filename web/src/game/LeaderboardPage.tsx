import "./game.css";

import type { ReactNode } from "react";
import useSWR from "swr";
import { Link, useSearchParams } from "wouter";

import { useMe } from "../account/me";
import { ReportButton } from "../account/ReportButton";
import { useNow, useTitle } from "../lib/hooks";
import { fromNow } from "../lib/format";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { Facts } from "../ui/Lines";
import { Notice } from "../ui/Notice";
import { useWords } from "../words";
import { gameApi, type Leaderboard, type LeaderboardEntry } from "./api";
import { share } from "./figures";

const PAGE = 25;

function Place({ entry, isOwn }: { entry: LeaderboardEntry; isOwn: boolean }): ReactNode {
  const { game, locale } = useWords();
  return (
    <tr aria-current={isOwn}>
      <td data-rank={entry.rank}>{entry.rank?.toLocaleString(locale) ?? "–"}</td>
      <th scope="row">
        <span className="player">
          <bdi>{entry.name}</bdi>
          {isOwn ? (
            <span className="tag">{game.board.you}</span>
          ) : (
            <ReportButton compact kind="name" subject={entry.person} />
          )}
        </span>
        <span className="block small muted">{game.board.cases(entry.cases)}</span>
      </th>
      <td data-order="points">{entry.points.toLocaleString(locale)}</td>
      <td data-order="accuracy">{entry.accuracy === null ? "–" : share(entry.accuracy)}</td>
      <td data-order="streak">{entry.streak}</td>
    </tr>
  );
}

function Places({ board: { entries, you, order } }: { board: Leaderboard }): ReactNode {
  const { game } = useWords();
  const isOnPage = entries.some((entry) => entry.person === you?.person);
  return (
    <div className="card flush">
      <table className="places" data-by={order} aria-label={game.board.title}>
        <thead>
          <tr>
            <th scope="col">{game.board.rank}</th>
            <th scope="col">{game.board.player}</th>
            {optionsOf(game.orders).map(({ value, label }) => (
              <th
                key={value}
                scope="col"
                data-order={value}
                aria-sort={value === order ? "descending" : undefined}
              >
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {entries.map((entry) => (
            <Place key={entry.person} entry={entry} isOwn={entry.person === you?.person} />
          ))}
        </tbody>
        {you && !isOnPage && (
          <tfoot>
            <Place entry={you} isOwn />
          </tfoot>
        )}
      </table>
    </div>
  );
}

function Standing({ board }: { board: Leaderboard }): ReactNode {
  const { game, locale } = useWords();
  const words = game.board;
  const { person } = useMe();
  const now = useNow(60_000);
  const { you, ends_at: end } = board;
  return (
    <>
      <Facts
        facts={[
          words.players(board.players),
          end && words.ends(fromNow(Date.parse(end) - now, locale)),
          board.order === "accuracy" && words.minimum(board.minimum_cases),
          board.order === "streak" && words.longest,
        ]}
      />
      {(board.entries.length > 0 || you) && <Places board={board} />}
      {board.players === 0 && <p className="muted">{words.empty}</p>}
      {you && !you.is_listed && (
        <Notice>
          {words.wouldBe}{" "}
          {person?.kind === "guest" && <Link href="/sign-up?next=/leaderboard">{game.dashboard.signUp}</Link>}
        </Notice>
      )}
      {!you && (
        <p>
          <Link href="/play">{words.getOn}</Link>
        </p>
      )}
    </>
  );
}

export default function LeaderboardPage(): ReactNode {
  const { game, shell } = useWords();
  const words = game.board;
  const [params, setParams] = useSearchParams();
  const [periods, orders] = [optionsOf(game.periods), optionsOf(game.orders)];
  const period = periods.find(({ value }) => value === params.get("period"))?.value ?? "all";
  const order = orders.find(({ value }) => value === params.get("order"))?.value ?? "points";
  const offset = Number(/^\d{1,4}$/.exec(params.get("offset") ?? "")?.[0] ?? 0);
  const show = (change: Record<string, string>): void =>
    setParams({ period, order, ...change }, { replace: true });
  const { data, error, mutate } = useSWR<Leaderboard, unknown>(
    ["leaderboard", period, order, offset],
    () => gameApi.leaderboard(period, order, offset),
    { dedupingInterval: 0 },
  );
  useTitle(words.title);
  return (
    <div className="page narrow stack loose">
      <header>
        <h1>{words.title}</h1>
        <p className="muted">{words.lede}</p>
      </header>
      <div className="options">
        <Choice
          legend={words.period}
          value={period}
          onChange={(period) => show({ period })}
          options={periods}
        />
        <Choice legend={words.order} value={order} onChange={(order) => show({ order })} options={orders} />
      </div>
      <Failure error={error} />
      {data ? (
        <Standing board={data} />
      ) : error ? (
        <p>
          <button type="button" className="button" onClick={() => void mutate()}>
            {shell.retry}
          </button>
        </p>
      ) : (
        <progress aria-label={shell.loading} />
      )}
      {(offset > 0 || !!data?.next_offset) && (
        <p className="row spread">
          <button
            type="button"
            className="button"
            disabled={offset === 0}
            onClick={() => show({ offset: String(Math.max(0, offset - PAGE)) })}
          >
            {words.higher}
          </button>
          <button
            type="button"
            className="button"
            disabled={!data?.next_offset}
            onClick={() => show({ offset: String(data?.next_offset) })}
          >
            {words.lower}
          </button>
        </p>
      )}
    </div>
  );
}
