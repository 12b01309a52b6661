import type { ReactNode } from "react";

import { useWords } from "../words";
import type { Dashboard, Hits } from "./api";
import { accuracy, share } from "./figures";

const PLOT = { left: 34, right: 352, top: 20, bottom: 140 };
const MONTHS_SHOWN = 12;
/** Confidence within this of the results counts as matching them. */
const CLOSE = 0.1;

interface Row {
  name: string;
  hits: Hits;
  note?: string;
}

/** Accuracies, each as a figure and a bar. */
export function Meters({ rows }: { rows: Row[] }): ReactNode {
  const { game } = useWords();
  return (
    <ul className="meters">
      {rows.map(({ name, hits, note }) => (
        <li key={name}>
          <span>
            {name} {note && <span className="small muted">{note}</span>}
          </span>
          <span className="unbroken">
            <strong>{accuracy(hits)}</strong>{" "}
            <span className="small muted">{game.outOf(hits.right, hits.cases)}</span>
          </span>
          <span className="bar">
            <span style={{ width: share(hits.right / Math.max(1, hits.cases)) }} />
          </span>
        </li>
      ))}
    </ul>
  );
}

function MonthChart({ months }: Pick<Dashboard, "months">): ReactNode {
  const { game, locale } = useWords();
  const name = (month: string, format: Intl.DateTimeFormatOptions): string =>
    new Date(`${month}-01`).toLocaleDateString(locale, { ...format, timeZone: "UTC" });
  const step = (PLOT.right - PLOT.left) / months.length;
  const width = Math.min(44, step * 0.6);
  const y = (score: number): number => PLOT.bottom - ((PLOT.bottom - PLOT.top) * score) / 100;
  return (
    <figure className="chart months">
      <figcaption className="label">{game.literacy.byMonth}</figcaption>
      <svg viewBox="0 0 360 164" aria-hidden="true">
        {[0, 50, 100].map((level) => (
          <g key={level}>
            <path className="chart-grid" d={`M${PLOT.left} ${y(level)}H${PLOT.right}`} />
            <text x={PLOT.left - 8} y={y(level) + 4} textAnchor="end">
              {level}
            </text>
          </g>
        ))}
        {months.map(({ month, score }, at) => (
          <g key={month} transform={`translate(${PLOT.left + step * (at + 0.5)})`} textAnchor="middle">
            <rect
              x={-width / 2}
              y={y(score ?? 0)}
              width={width}
              height={PLOT.bottom - y(score ?? 0)}
              rx={2}
            />
            <text y={y(score ?? 0) - 5}>{score ?? "–"}</text>
            <text y={PLOT.bottom + 17}>{name(month, { month: "short" })}</text>
          </g>
        ))}
      </svg>
      <ul className="offstage">
        {months.map(({ month, score }) => (
          <li key={month}>
            {name(month, { month: "long", year: "numeric" })}: {score ?? game.literacy.tooFew}
          </li>
        ))}
      </ul>
    </figure>
  );
}

export function Literacy({ literacy, months }: Pick<Dashboard, "literacy" | "months">): ReactNode {
  const { game, court } = useWords();
  const words = game.literacy;
  const { score, overconfidence: excess } = literacy;
  const levels = literacy.calibration.filter((level) => level.cases > 0);
  return (
    <section className="card stack literacy">
      <header className="row spread">
        <h2>{words.title}</h2>
        {score !== null && (
          <p className="literacy-score">
            {score}
            <span className="small muted">/100</span>
          </p>
        )}
      </header>
      <p className="muted">{score === null ? words.notYet : words.text}</p>
      {months.length > 0 && (
        <div className="pair">
          <MonthChart months={months.slice(-MONTHS_SHOWN)} />
          <div className="stack">
            <h3 className="label">{words.firstGuesses}</h3>
            <Meters
              rows={[
                { name: words.onTrue, hits: literacy.on_true },
                { name: words.onFalse, hits: literacy.on_false },
              ]}
            />
            <h3 className="label">{words.calibration}</h3>
            <Meters
              rows={levels.map((level) => ({
                name: court.call.sureness[level.confidence],
                note: words.expected(share(level.expected)),
                hits: level,
              }))}
            />
            {excess !== null && (
              <p className="small">
                {excess > CLOSE ? words.over : excess < -CLOSE ? words.under : words.matched}
              </p>
            )}
          </div>
        </div>
      )}
    </section>
  );
}
