import { Search as SearchIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

import type { Stream } from "../api/stream";
import type { Search } from "../api/types";
import { Notice } from "../ui/Notice";
import { useWords, type Words } from "../words";
import type { CaseState } from "./fold";

/** What the court is doing, in a few words. A case can be back in line at any point. */
export function business(state: CaseState, place: number, { court, cases }: Words): string {
  if (place > 0) return cases.queue.title(place);
  const task = state.trials.at(-1)?.tasks[0];
  if (!state.opening) return court.business.reading;
  return (task && court.business[task.task]) ?? court.business.preparing;
}

/** Each source that was asked, once. One that could not be asked is never shown as having found nothing. */
export function Searches({ searches }: { searches: Search[] }): ReactNode {
  const { court } = useWords();
  const sources = [...new Set(searches.map((search) => search.source))];
  if (sources.length === 0) return null;
  return (
    <ul className="searches">
      {sources.map((source) => {
        const asked = searches.filter((search) => search.source === source);
        const failure = asked.find((search) => search.failure)?.failure;
        const answered = asked.filter((search) => !search.failure);
        return (
          <li key={source} className="enter">
            {failure ? <TriangleAlert /> : <SearchIcon />}
            <span>
              <strong>{source}</strong>{" "}
              <span className="muted">
                {answered.length > 0 &&
                  court.found(answered.length, Math.max(...answered.map((search) => search.found)))}{" "}
                {failure && `${court.notAsked} ${failure}`}
              </span>
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export function LinkNotice({ link }: Pick<Stream, "link">): ReactNode {
  const { cases } = useWords();
  return (
    <div className="toast" role="status">
      {link === "lost" && (
        <Notice tone="caution" title={cases.lost.title}>
          {cases.lost.text}
        </Notice>
      )}
    </div>
  );
}

/** The live account of a case that nobody is watching in court. */
export function Progress({ state, place }: { state: CaseState; place: number }): ReactNode {
  const words = useWords();
  const trial = state.trials.at(-1);
  const [done, all] = [state.reports.length, state.claims.length];
  return (
    <section className="card stack">
      <div className="row spread">
        <h2 className="working" aria-live="polite">
          {business(state, place, words)}
        </h2>
        {all > 1 && <span className="muted">{words.cases.decided(done, all)}</span>}
      </div>
      {trial && !trial.report && (
        <blockquote className="prose charge" lang={trial.claim.language} dir="auto">
          {trial.claim.text}
        </blockquote>
      )}
      <progress
        aria-label={words.cases.inProgress}
        value={all > 1 ? done : undefined}
        max={all > 1 ? all : undefined}
      />
      {trial && <Searches searches={trial.searches} />}
      {trial && trial.exhibits.length > 0 && (
        <p className="muted">{words.court.admitted(trial.exhibits.length)}</p>
      )}
    </section>
  );
}
