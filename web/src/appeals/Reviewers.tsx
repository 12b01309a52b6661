import { type ReactNode, useState } from "react";
import useSWR from "swr";
import { Link } from "wouter";

import { useAction } from "../lib/hooks";
import { Awaited } from "../ui/Awaited";
import { optionsOf } from "../ui/Choice";
import { Failure } from "../ui/Failure";
import { useWords } from "../words";
import { appealsApi, type Reviewer } from "./api";

function Topics({ reviewer, onSaved }: { reviewer: Reviewer; onSaved: () => Promise<unknown> }): ReactNode {
  const { appeals, game } = useWords();
  const [topics, setTopics] = useState(reviewer.topics);
  const action = useAction();
  const isSaved = [...topics].sort().join() === [...reviewer.topics].sort().join();
  return (
    <li>
      <fieldset>
        <legend>
          <strong dir="auto">{reviewer.name}</strong>
        </legend>
        <div className="row">
          {optionsOf(game.topics).map(({ value, label }) => (
            <label key={value} className="tick">
              <input
                type="checkbox"
                checked={topics.includes(value)}
                onChange={({ target }) =>
                  setTopics(target.checked ? [...topics, value] : topics.filter((topic) => topic !== value))
                }
              />
              {label}
            </label>
          ))}
        </div>
      </fieldset>
      <Failure error={action.error} />
      <div>
        <button
          type="button"
          className="button"
          aria-busy={action.busy}
          aria-disabled={isSaved}
          onClick={() => isSaved || action.run(() => appealsApi.setTopics(reviewer.id, topics).then(onSaved))}
        >
          {isSaved ? appeals.reviewers.saved : appeals.reviewers.save}
        </button>
      </div>
    </li>
  );
}

/** Where an admin says who reviews what. */
export function Reviewers(): ReactNode {
  const words = useWords().appeals.reviewers;
  const { data, error, mutate } = useSWR<Reviewer[], unknown>("reviewers", appealsApi.reviewers);
  return (
    <section className="card stack">
      <h2>{words.title}</h2>
      {!data && <Awaited error={error} retry={mutate} />}
      {data?.length === 0 && (
        <p className="muted">
          {words.empty} <Link href="/admin">{words.appoint}</Link>
        </p>
      )}
      <ul className="docket">
        {data?.map((reviewer) => (
          <Topics key={reviewer.id} reviewer={reviewer} onSaved={() => mutate()} />
        ))}
      </ul>
    </section>
  );
}
