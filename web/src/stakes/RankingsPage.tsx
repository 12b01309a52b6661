import type { ReactNode } from "react";

import { useWords } from "../words";
import { stakesApi, useFresh } from "./api";
import { useFigures } from "./figures";
import { Frame } from "./Frame";
import { Empty, Loaded, Table } from "./lists";

export function RankingsPage(): ReactNode {
  const { places, rankings: words, nameless } = useWords().stakes;
  const { signed } = useFigures();
  const challengers = useFresh(["best-challengers"], stakesApi.bestChallengers, false);
  const voters = useFresh(["best-voters"], stakesApi.bestVoters, false);
  const ranked = (rank: number, name: string | null): ReactNode => (
    <>
      <span className="muted">{rank}.</span> <bdi>{name ?? nameless}</bdi>
    </>
  );
  const board = (board: typeof words.voters, rows: ReactNode[][]): ReactNode =>
    rows.length > 0 ? (
      <Table caption={board.title} columns={board.columns} rows={rows} />
    ) : (
      <Empty>{board.none}</Empty>
    );
  return (
    <Frame title={places.rankings}>
      <section className="stack">
        <h2>{words.challengers.title}</h2>
        <Loaded from={challengers}>
          {(best) =>
            board(
              words.challengers,
              best.challengers.map((row) => [
                ranked(row.rank, row.person.name),
                row.won,
                row.lost,
                signed(row.profit),
              ]),
            )
          }
        </Loaded>
      </section>
      <section className="stack">
        <h2>{words.voters.title}</h2>
        <Loaded from={voters}>
          {(best) =>
            board(
              words.voters,
              best.voters.map((row) => [
                ranked(row.rank, row.person.name),
                row.decided,
                row.right,
                `${Math.round(100 * row.accuracy)}%`,
              ]),
            )
          }
        </Loaded>
      </section>
    </Frame>
  );
}
