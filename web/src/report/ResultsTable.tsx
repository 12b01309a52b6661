import { type ReactNode, useState } from "react";

import type { CaseState } from "../case/fold";
import { percent } from "../lib/format";
import { Dialog } from "../ui/Dialog";
import { outcomeOf, VerdictLabel } from "../ui/VerdictLabel";
import { useWords } from "../words";

interface Props {
  state: CaseState;
  /** The whole finding on one claim. */
  detail: (id: string) => ReactNode;
}

/** A row for each claim, filled in as the court decides it. */
export function ResultsTable({ state, detail }: Props): ReactNode {
  const { table } = useWords().verdict;
  const [opened, open] = useState<string>();
  const current = state.closed ? undefined : state.trials.at(-1)?.claim.id;
  return (
    <div className="card flush">
      <table className="results">
        <caption className="offstage">{table.caption}</caption>
        <thead>
          <tr>
            <th scope="col">{table.claim}</th>
            <th scope="col">{table.verdict}</th>
            <th scope="col">{table.confidence}</th>
            <th scope="col">{table.exhibits}</th>
          </tr>
        </thead>
        <tbody>
          {state.claims.map(({ id, text, language }) => {
            const report = state.reports.find((report) => report.id === id);
            const weighed = report?.verdict && report.verdict !== "unverifiable" ? report.confidence : null;
            return (
              <tr key={id}>
                <th scope="row" lang={language} dir="auto">
                  {report ? (
                    <button type="button" onClick={() => open(id)}>
                      {text}
                    </button>
                  ) : (
                    text
                  )}
                </th>
                <td>
                  {report ? (
                    <VerdictLabel outcome={outcomeOf(report)} />
                  ) : (
                    <span className={id === current ? "working" : "muted"}>
                      {id === current ? table.hearing : state.closed ? table.notHeard : table.waiting}
                    </span>
                  )}
                </td>
                <td data-name={table.confidence}>{weighed != null && percent(weighed)}</td>
                <td data-name={table.exhibits}>{report?.status === "decided" && report.exhibits.length}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      {opened && (
        <Dialog title={table.finding} className="wide" onClose={() => open(undefined)}>
          {detail(opened)}
        </Dialog>
      )}
    </div>
  );
}
