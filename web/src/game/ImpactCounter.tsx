import "./game.css";

import type { ReactNode } from "react";
import useSWR from "swr";

import { useWords } from "../words";
import { gameApi } from "./api";

const COUNTS = ["verdicts", "false_verdicts", "players", "predictions"] as const;

/** What this install has done. Until it has answered there is a dash, never a made-up number. */
export function ImpactCounter(): ReactNode {
  const { game, locale } = useWords();
  const { data } = useSWR("impact", gameApi.impact, { refreshInterval: 5000 });
  return (
    <section className="page narrow impact" aria-label={game.impact.title}>
      <h2 className="label centred">{game.impact.title}</h2>
      <dl className="figures">
        {COUNTS.map((name) => (
          <div key={name}>
            <dt>{game.impact.counts[name]}</dt>
            <dd>{data ? data[name].toLocaleString(locale) : "–"}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
