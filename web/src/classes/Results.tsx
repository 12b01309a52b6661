import { type ReactNode, useState } from "react";

import { DownloadButton } from "../report/Exports";
import { Choice, optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { useLanguage, useWords } from "../words";
import { type Class, classApi, classHome, type Results as Sheet, useLive } from "./api";

type Call = Sheet["pupils"][number]["activities"][number]["calls"][number];

interface Row {
  name: string;
  /** One for each case that could have been played. */
  calls: Call[];
}

function byPupil({ pupils }: Sheet, at: number): Row[] {
  return pupils.map(({ name, activities }) => ({ name, calls: activities[at]?.calls ?? [] }));
}

function byClaim({ pupils, activities }: Sheet, at: number): Row[] {
  return (activities[at]?.claims ?? []).map((name, claim) => ({
    name,
    calls: pupils.flatMap((pupil) => pupil.activities[at]?.calls[claim] ?? []),
  }));
}

/** How many of the calls that could be judged were right. */
function Share({ of }: { of: (boolean | null)[] }): ReactNode {
  const judged = of.filter((isRight) => isRight !== null).length;
  const right = of.filter(Boolean).length;
  return (
    <td>
      {judged ? `${right}/${judged}` : "–"}
      <span className="bar" data-value="real">
        <span style={{ width: `${(100 * right) / (judged || 1)}%` }} />
      </span>
    </td>
  );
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
            <th scope="col">{results.rightBefore}</th>
            <th scope="col">{results.rightAfter}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, calls }, row) => (
            <tr key={row}>
              <th scope="row">
                <bdi>{name}</bdi>
              </th>
              <td>
                {calls.filter((call) => call.prediction).length}/{calls.length}
              </td>
              <Share of={calls.map((call) => call.is_guess_right)} />
              <Share of={calls.map((call) => call.is_right)} />
            </tr>
          ))}
        </tbody>
      </table>
      <p className="small muted">{results.reading}</p>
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
