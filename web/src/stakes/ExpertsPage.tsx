import { type FormEvent, type ReactNode, useState } from "react";
import useSWR from "swr";

import { hasRole, useMe } from "../account/me";
import { day } from "../lib/format";
import { useAction } from "../lib/hooks";
import { Choice } from "../ui/Choice";
import { Confirm } from "../ui/Confirm";
import { Failure } from "../ui/Failure";
import { Facts } from "../ui/Lines";
import { useWords } from "../words";
import { stakesApi, type Topic, useFresh, useRules } from "./api";
import { useFigures } from "./figures";
import { Frame } from "./Frame";
import { Empty, Loaded } from "./lists";

const MOST_MATCHES = 6;

function Verifying({ onChange }: { onChange: () => Promise<unknown> }): ReactNode {
  const { stakes, game } = useWords();
  const words = stakes.experts;
  const [search, setSearch] = useState("");
  const [id, setId] = useState<string>();
  const [topic, setTopic] = useState<Topic>();
  const [done, setDone] = useState("");
  const action = useAction();
  const wanted = search.trim();
  const found = useSWR(wanted ? ["expert-search", wanted] : null, () => stakesApi.people(wanted), {
    keepPreviousData: true,
  });
  const matches = (wanted ? (found.data ?? []) : [])
    .flatMap(({ person }) =>
      hasRole(person, "member") ? { value: person.id, label: person.name ?? "" } : [],
    )
    .sort((a, b) => a.label.length - b.label.length)
    .slice(0, MOST_MATCHES);
  const chosen = matches.find(({ value }) => value === id);

  function verify(event: FormEvent): void {
    event.preventDefault();
    if (!chosen || !topic) return;
    action.run(async () => {
      await stakesApi.verify(chosen.value, topic);
      setDone(words.done(chosen.label, game.topics[topic]));
      setTopic(undefined);
      await onChange();
    });
  }

  return (
    <form className="card stack" onSubmit={verify}>
      <h2>{words.add}</h2>
      <label className="field">
        <span className="label">{words.search}</span>
        <input autoComplete="off" value={search} onChange={(event) => setSearch(event.target.value)} />
      </label>
      {matches.length > 0 ? (
        <Choice legend={words.who} look="cards" value={id} onChange={setId} options={matches} />
      ) : (
        wanted && found.data && <p className="muted">{words.nobody}</p>
      )}
      <Choice
        legend={words.topic}
        value={topic}
        onChange={setTopic}
        options={(Object.keys(game.topics) as Topic[]).map((value) => ({ value, label: game.topics[value] }))}
      />
      <Failure error={action.error ?? (found.error as unknown)} />
      <div className="row">
        <button className="button primary" disabled={!chosen || !topic} aria-busy={action.busy}>
          {words.send}
        </button>
        <span role="status" className="small muted">
          {done}
        </span>
      </div>
    </form>
  );
}

/** Whose votes weigh more, and in what. Admins change it here. */
export function ExpertsPage(): ReactNode {
  const { stakes, game, locale } = useWords();
  const words = stakes.experts;
  const { number } = useFigures();
  const rules = useRules();
  const isAdmin = hasRole(useMe().person, "admin");
  const list = useFresh(["experts"], stakesApi.experts, false);
  return (
    <Frame title={stakes.places.experts} intro={rules && words.intro(number(rules.expert_weight))}>
      <Loaded from={list}>
        {({ experts }) =>
          experts.length === 0 ? (
            <Empty>{words.none}</Empty>
          ) : (
            <ul className="card stack">
              {experts.map(({ person, topic, verified_at }) => {
                const name = person.name ?? stakes.nameless;
                const revoke = () => stakesApi.unverify(person.id, topic).then(() => list.mutate());
                return (
                  <li key={person.id + topic} className="row spread">
                    <div>
                      <strong dir="auto">{name}</strong>
                      <Facts facts={[game.topics[topic], words.since(day(verified_at, locale))]} />
                    </div>
                    {isAdmin && (
                      <Confirm label={words.remove} className="link" work={revoke}>
                        <p>{words.removal(name, game.topics[topic])}</p>
                      </Confirm>
                    )}
                  </li>
                );
              })}
            </ul>
          )
        }
      </Loaded>
      {isAdmin && <Verifying onChange={list.mutate} />}
    </Frame>
  );
}
