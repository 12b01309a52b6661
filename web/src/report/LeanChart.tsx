import type { ReactNode } from "react";

import type { Trial } from "../case/fold";
import { useWords } from "../words";

const PLOT = { left: 46, right: 344, top: 12, bottom: 152 };
/** A juror is known by a shape and a dash as well as by a colour. */
const SHAPES = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-4-4h8v8h-8z",
  "M0-5l5 9h-10z",
  "M0-5l5 5-5 5-5-5z",
  "M0 5l5-9h-10z",
];
const DASHES = ["", "6 3", "2 3", "9 3 2 3", "1 5"];

/** Each juror's lean after each argument, and then the ballot. */
export function LeanChart({ trial }: { trial: Trial }): ReactNode {
  const { verdict, court } = useWords();
  if (trial.leans.size === 0) return null;
  const steps = trial.transcript.map(({ side, round, closing }) => ({
    short: `${court.sides[side].charAt(0)}${closing ? "*" : round}`,
    full: `${court.sides[side]}, ${closing ? court.closing : verdict.chart.round(round)}`,
  }));
  steps.push({ short: verdict.chart.ballot, full: verdict.chart.ballot });
  const series = [...trial.leans].map(([juror, leans]) => ({
    juror,
    values: [
      ...trial.transcript.map((_, at) => leans.get(at)),
      trial.ballots.find((ballot) => ballot.juror === juror)?.score,
    ],
  }));
  const x = (step: number): number =>
    PLOT.left + 10 + ((PLOT.right - PLOT.left - 20) * step) / (steps.length - 1);
  const y = (lean: number): number => PLOT.bottom - ((PLOT.bottom - PLOT.top) * lean) / 100;
  const levels = [
    [100, verdict.outcomes.true],
    [50, "50"],
    [0, verdict.outcomes.false],
  ] as const;
  return (
    <figure className="chart">
      <figcaption className="label">{verdict.chart.title}</figcaption>
      <svg viewBox="0 0 360 180" aria-hidden="true">
        {levels.map(([level, name]) => (
          <g key={level}>
            <path className="chart-grid" d={`M${PLOT.left} ${y(level)}H${PLOT.right}`} />
            <text x={PLOT.left - 8} y={y(level) + 4} textAnchor="end">
              {name}
            </text>
          </g>
        ))}
        {steps.map(({ short }, at) => (
          <text key={at} x={x(at)} y={PLOT.bottom + 21} textAnchor="middle">
            {short}
          </text>
        ))}
        {series.map(({ juror, values }, index) => {
          // Jurors often agree, so each one's marks are set a little aside, where they hide no other's.
          const aside = index - (series.length - 1) / 2;
          const points = values.flatMap((value, at) =>
            value === undefined ? [] : `${x(at) + aside * 7} ${y(value)}`,
          );
          return (
            <g key={juror} data-series={index}>
              <polyline points={points.join(" ")} strokeDasharray={DASHES[index]} />
              {points.map((point) => (
                <path key={point} d={SHAPES[index]} transform={`translate(${point}) scale(0.8)`} />
              ))}
            </g>
          );
        })}
      </svg>
      <div className="row small" aria-hidden="true">
        {series.map(({ juror }, index) => (
          <span key={juror} className="with-icon">
            <svg className="chart-key" viewBox="-16 -6 32 12" data-series={index}>
              <polyline points="-16 0 16 0" strokeDasharray={DASHES[index]} />
              <path d={SHAPES[index]} />
            </svg>
            {juror}
          </span>
        ))}
      </div>
      <p className="small muted" aria-hidden="true">
        {verdict.chart.key} {trial.transcript.some(({ closing }) => closing) && `* ${court.closing}.`}
      </p>
      <ul className="offstage">
        {series.map(({ juror, values }) => (
          <li key={juror}>
            {juror}. {values.map((value, at) => `${steps[at]?.full}: ${value ?? "–"}`).join("; ")}
          </li>
        ))}
      </ul>
    </figure>
  );
}
