import { type ReactNode, useState } from "react";

import { DownloadButton } from "../report/Exports";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { useLanguage, useWords } from "../words";
import { type Class, classApi, classHome, type Results as Sheet, useLive } from "./api";

interface Row {
  name: string;
  right: number;
  played: number;
  /** How many could have been played. */
  of: number;
}

function byPupil({ pupils }: Sheet, at: number): Row[] {
  return pupils.flatMap(({ name, activities }) => {
    const own = activities[at];
    return own ? { name, right: own.right, played: own.played, of: own.calls.length } : [];
  });
}

function byClaim({ pupils, activities }: Sheet, at: number): Row[] {
  return (activities[at]?.claims ?? []).map((name, claim) => {
    const calls = pupils.map((pupil) => pupil.activities[at]?.calls[claim]);
    const [right, played] = [
      calls.filter((call) => call?.is_right),
      calls.filter((call) => call?.prediction),
    ];
    return { name, right: right.length, played: played.length, of: pupils.length };
  });
}

function Table({ sheet }: { sheet: Sheet }): ReactNode {
  const { results } = useWords().classes;
  const [chosen, choose] = useState<string>();
  const [order, setOrder] = useState<"pupil" | "claim">("pupil");
  const at = Math.max(
    0,
    sheet.activities.findIndex(({ set_id }) => (set_id ?? "") === chosen),
  );
  const rows = (order === "pupil" ? byPupil : byClaim)(sheet, at);
  return (
    <>
      <div className="options">
        <label className="field">
          <span className="label">{results.activity}</span>
          <select value={sheet.activities[at]?.set_id ?? ""} onChange={(event) => choose(event.target.value)}>
            {sheet.activities.map(({ set_id, title }) => (
              <option key={set_id} value={set_id ?? ""}>
                {title ?? results.paced}
              </option>
            ))}
          </select>
        </label>
        <Choice legend={results.by} value={order} onChange={setOrder} options={optionsOf(results.orders)} />
      </div>
      <table className="class-results">
        <caption className="offstage">{results.title}</caption>
        <thead>
          <tr>
            <th scope="col">{results.orders[order]}</th>
            <th scope="col">{results.played}</th>
            <th scope="col">{results.right}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, right, played, of }, row) => (
            <tr key={row}>
              <th scope="row" dir="auto">
                {name}
              </th>
              <td>
                {played}/{of}
              </td>
              <td>
                {played ? `${right}/${played}` : "–"}
                <span className="bar" data-value="real">
                  <span style={{ width: `${(100 * right) / (played || 1)}%` }} />
                </span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

export function Results({ group: { id, sets, register } }: { group: Class }): ReactNode {
  const { classes, shell } = useWords();
  const [language] = useLanguage();
  const shape = [sets.map((set) => set.id), register?.pupils.map((pupil) => pupil.name)];
  const { data, error } = useLive(
    ["class results", id, language, shape],
    () => classApi.results(id, language),
    10_000,
  );
  return (
    <section className="card stack">
      <h2>{classes.results.title}</h2>
      <Failure error={error} />
      {!data ? (
        !error && <progress aria-label={shell.loading} />
      ) : data.activities.length === 0 || data.pupils.length === 0 ? (
        <p className="muted">{classes.results.none}</p>
      ) : (
        <>
          <Table sheet={data} />
          <div className="row">
            {(["pupils", "answers"] as const).map((table) => (
              <DownloadButton
                key={table}
                name={`${table}.csv`}
                url={`${classHome(id)}/export/${table}?language=${language}`}
                label={classes.results.sheets[table]}
              />
            ))}
          </div>
        </>
      )}
    </section>
  );
}
